"""Fitted recommenders. Importing this module loads pandas."""

from functools import lru_cache
from threading import Lock

from questionnaire.study.datasets import load_dataset
from questionnaire.study.protocol import Protocol, condition_names
from recommender.planning import Model, fit

fitting = Lock()


def model_for(digest: str, protocol: Protocol) -> Model:
    # Under a lock, so that participants who arrive together share one fit.
    with fitting:
        return fitted_model(digest, protocol)


@lru_cache(maxsize=8)
def fitted_model(digest: str, protocol: Protocol) -> Model:
    return fit(load_dataset(digest), condition_names(protocol), protocol.recommender)
