"""What a study needs from the recommender: fit once, check once, then recommend to each participant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from recommender.description import describe
from recommender.explanations import STYLES
from recommender.explanations.facts import Case, Wording
from recommender.fallbacks import FALLBACKS
from recommender.model import Model, fit
from recommender.pairing import pair_with_styles
from recommender.ranking import Rated, as_arrays, rank
from recommender.styles import StyleSpec, kind_of
from recommender.support import check_support, supported_styles

__all__ = [
    "FALLBACKS",
    "Model",
    "Rated",
    "Recommendation",
    "Wording",
    "check_support",
    "describe",
    "fit",
    "recommend",
    "supported_styles",
]


@dataclass(frozen=True)
class Recommendation:
    """`rank` counts from 1 among all the items that the participant has not rated."""

    item: str
    rank: int
    predicted: float
    style: str
    sentence: str
    evidence: dict[str, Any]
    fallbacks: list[str]


def recommend(
    model: Model,
    history: Sequence[Rated],
    situation: Mapping[str, str],
    styles: Sequence[StyleSpec],
    wording: Wording,
    rng: np.random.Generator,
) -> list[Recommendation]:
    """One recommendation for each of `styles`, in that order: distinct items, none from `history`."""
    ranking = rank(model, history, situation)
    case = Case(*as_arrays(model, history), dict(situation), wording)
    claims = [STYLES[kind_of(style)].claims(model.facts, case) for style in styles]
    pairs = pair_with_styles(ranking.items, claims, model.facts.titles, rng)
    return [
        Recommendation(
            item=model.facts.item_ids[ranking.items[pair.place]],
            rank=pair.place + 1,
            predicted=float(ranking.scores[pair.place].clip(1, 5)),
            style=style.name,
            sentence=pair.explanation.sentence,
            evidence=pair.explanation.evidence | ranking.evidence,
            fallbacks=ranking.fallbacks + pair.fallbacks,
        )
        for style, pair in zip(styles, pairs, strict=True)
    ]
