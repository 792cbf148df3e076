"""Steps 4 to 6 for one participant: from their ratings and a situation to a ranked list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from recommender.arrays import Floats, Indices, settled
from recommender.model import Model
from recommender.prefiltering.local import Selection


@dataclass(frozen=True)
class Rated:
    """A participant's rating, from 1 to 5, and the situation they gave it in."""

    item: str
    rating: int
    situation: Mapping[str, str]


@dataclass(frozen=True)
class Ranking:
    """`items` are the numbers of the items that the participant has not rated, best first."""

    items: Indices
    scores: Floats
    local: Selection
    own: Selection


def rank(model: Model, history: Sequence[Rated], situation: Mapping[str, str]) -> Ranking:
    items, values = as_arrays(model, history)
    local = model.prefilter.local_ratings(situation)
    own = model.prefilter.own_ratings([rated.situation for rated in history], situation)
    scores = settled(model.scorer.score(items[own.kept], values[own.kept], local.kept))
    unrated = np.delete(np.arange(len(scores)), items)
    best_first = unrated[np.argsort(-scores[unrated], kind="stable")]
    return Ranking(best_first, scores[best_first], local, own)


def as_arrays(model: Model, history: Sequence[Rated]) -> tuple[Indices, Floats]:
    items = np.array([model.item_numbers[rated.item] for rated in history], dtype=np.intp)
    return items, np.array([rated.rating for rated in history], dtype=float)
