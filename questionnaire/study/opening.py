"""Opening a study, which freezes its protocol and data set. Importing this module loads pandas."""

import msgspec

from questionnaire.models import Dataset, Study
from questionnaire.study.datasets import store_dataset
from questionnaire.study.fitting import model_for
from questionnaire.study.protocol import Protocol, paper_protocol
from recommender.datasets import FILMS_CREDIT, starter_films
from recommender.planning import check_support
from recommender.styles import StyleSpec


def open_study(slug: str, dataset: Dataset, protocol: Protocol) -> Study:
    """Raises DatasetError, with the reason, if the data cannot carry the protocol."""
    model = model_for(dataset.digest, protocol)
    check_support(model, [StyleSpec(name) for name in protocol.styles], protocol.ratings_asked)
    return Study.objects.create(
        slug=slug, dataset=dataset, protocol=msgspec.to_builtins(protocol), rating_pool=model.rating_pool
    )


def open_starter_study() -> Study:
    return open_study(
        "films", store_dataset("films", starter_films(), FILMS_CREDIT, "film"), paper_protocol()
    )
