"""Everything that is computed once for a study, before anyone takes part."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

import numpy as np
import pandas as pd

from recommender.attributes import describe_items
from recommender.datasets import Dataset
from recommender.explanations.facts import Facts, gather_facts
from recommender.scale import Scale
from recommender.scorers import fit_scorer
from recommender.scorers.base import Scorer
from recommender.settings import Settings

# Raise the number whenever the same data and settings would give other recommendations or sentences.
REVISION = 2


@dataclass(frozen=True)
class Model:
    """Nothing changes a model after `fit`, so threads may share it."""

    version: str
    has_context: bool
    scale: Scale
    rating_pool: list[str] = field(repr=False)
    settings: Settings = field(repr=False)
    factors: dict[str, list[str]] = field(repr=False)
    dataset: Dataset = field(repr=False)
    item_numbers: dict[str, int] = field(repr=False)
    scorer: Scorer = field(repr=False)
    facts: Facts = field(repr=False)


def fit(dataset: Dataset, factors: Mapping[str, Sequence[str]], settings: Settings) -> Model:
    """`factors` gives the conditions of each of the study's factors. The data's other factors are ignored."""
    conditions = {name: list(factors[name]) for name in sorted(factors)}
    scorer = fit_scorer(settings.method, dataset, settings, conditions)
    ratings, scale = scorer.training.ratings, scorer.training.scale
    attributes = describe_items(dataset.items, settings)
    facts = gather_facts(dataset.items, ratings, attributes, settings)
    return Model(
        version=f"{settings.method}-{REVISION}-{_fingerprint(dataset, conditions, settings)}",
        has_context=bool(scorer.training.in_data.any()),
        scale=scale,
        rating_pool=_rating_pool(facts, settings),
        settings=settings,
        factors=conditions,
        dataset=dataset,
        item_numbers={item: number for number, item in enumerate(ratings.item_ids)},
        scorer=scorer,
        facts=facts,
    )


def _rating_pool(facts: Facts, settings: Settings) -> list[str]:
    """The most rated items, because neighbours are found only through items that others have rated."""
    well_known = int((facts.raters >= settings.pool_min_ratings).sum())
    size = min(max(well_known, settings.min_pool_size), settings.max_pool_size)
    return [facts.item_ids[item] for item in np.argsort(-facts.raters, kind="stable")[:size]]


def _fingerprint(dataset: Dataset, factors: dict[str, list[str]], settings: Settings) -> str:
    frames = [dataset.ratings, dataset.items]
    described = [asdict(settings), factors, [list(frame.columns) for frame in frames]]
    digest = hashlib.sha256(json.dumps(described).encode())
    for frame in frames:
        digest.update(pd.util.hash_pandas_object(frame, index=False).to_numpy().tobytes())
    return digest.hexdigest()[:12]
