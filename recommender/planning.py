"""What a study needs from the recommender: fit once, check once, then recommend to each participant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from recommender.description import describe
from recommender.explanations import style_for
from recommender.explanations.cases import case_of
from recommender.explanations.context import control_claims
from recommender.explanations.wording import Wording
from recommender.fallbacks import FALLBACKS
from recommender.model import Model, fit
from recommender.pairing import pair_with_styles
from recommender.ranking import Rated, rank
from recommender.styles import StyleSpec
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
    """One recommendation for each of `styles`, in that order: distinct items, none from `history`.

    A style is repeated for each of its trials.
    """
    ranking = rank(model, history, situation)
    case = case_of(model, history, situation, ranking, wording)
    distinct = {spec.name: spec for spec in styles}
    claims = {name: style_for(spec).claims(model.facts, case) for name, spec in distinct.items()}
    no_reason = replace(control_claims(model.facts, case)[0], fallback="no_reason")
    trials = [spec.name for spec in styles]
    pairs = pair_with_styles(ranking.items, claims, trials, no_reason, model.facts.titles, rng)
    return [
        Recommendation(
            item=model.facts.item_ids[ranking.items[pair.place]],
            rank=pair.place + 1,
            predicted=float(ranking.scores[pair.place].clip(1, 5)),
            style=style.name,
            sentence=pair.explanation.sentence,
            evidence=pair.explanation.evidence | ranking.evidence,
            fallbacks=[*ranking.fallbacks, *pair.explanation.fallbacks],
        )
        for style, pair in zip(styles, pairs, strict=True)
    ]
