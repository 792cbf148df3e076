"""From one participant's ratings and a situation to a ranked list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from recommender.arrays import Floats, Indices, settled
from recommender.model import Model


@dataclass(frozen=True)
class Rated:
    """A participant's rating, from 1 to 5, and the situation they gave it in."""

    item: str
    rating: int
    situation: Mapping[str, str]


@dataclass(frozen=True)
class Ranking:
    """`items` are the numbers of the items that the participant has not rated, best first.

    `scores` run in parallel, on the participant's 1 to 5, and may pass its ends.
    """

    items: Indices
    scores: Floats
    evidence: dict[str, Any]
    fallbacks: list[str]


def rank(model: Model, history: Sequence[Rated], situation: Mapping[str, str]) -> Ranking:
    items, values = as_arrays(model, history)
    situations = [rated.situation for rated in history]
    scored = model.scorer.score(items, model.scale.from_five(values), situations, situation)
    scores = settled(model.scale.to_five(scored.values))
    unrated = np.delete(np.arange(len(scores)), items)
    best_first = unrated[np.argsort(-scores[unrated], kind="stable")]
    return Ranking(best_first, scores[best_first], scored.evidence, scored.fallbacks)


def as_arrays(model: Model, history: Sequence[Rated]) -> tuple[Indices, Floats]:
    """The items' numbers, and the ratings as they were given, from 1 to 5."""
    items = np.array([model.item_numbers[rated.item] for rated in history], dtype=np.intp)
    return items, np.array([rated.rating for rated in history], dtype=float)
