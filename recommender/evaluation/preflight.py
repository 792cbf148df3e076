"""A study's recommendations and explanations, tried on simulated participants before anyone is recruited."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, median

import numpy as np

from recommender.evaluation.raters import real_rating
from recommender.evaluation.results import Example, Preflight, SituationEffect, StyleCheck
from recommender.evaluation.shown import what_was_shown
from recommender.explanations import style_for
from recommender.explanations.cases import case_of
from recommender.explanations.claims import covered, strongest
from recommender.explanations.facts import Case, Facts
from recommender.planning import Model, Rated, Recommendation, Wording, check_support, recommend
from recommender.ranking import Ranking, rank
from recommender.styles import StyleSpec

Situation = Mapping[str, str]

EXAMPLES = 3
# For each participant and style. A style may still decline an item once it comes to word it.
ITEMS_WORDED = 20
# Draws to find a participant a second situation. With only two, this fails once in a million.
TRIES = 20


@dataclass(frozen=True)
class _Visit:
    """One participant in one situation."""

    shown: list[Recommendation]
    ranking: Ranking


def preflight(
    model: Model,
    styles: Sequence[StyleSpec],
    ratings_asked: int,
    wording: Callable[[Situation], Wording],
    draw_situations: Callable[[], tuple[list[Situation], Situation]],
    participants: int = 200,
    seed: int = 0,
) -> Preflight:
    """`draw_situations` gives one participant's situation for each rating, and their target situation.

    `styles` has an entry for each trial. A study that could not open raises a `DatasetError`.
    """
    check_support(model, styles, ratings_asked)
    rng, distinct = Random(seed), {style.name: style for style in styles}

    def visit(history: list[Rated], situation: Situation, person: int) -> _Visit:
        pairing = np.random.default_rng([seed, person])
        shown = recommend(model, history, situation, styles, wording(situation), pairing)
        return _Visit(shown, rank(model, history, situation))

    visits, moves, shares = [], [], defaultdict(list)
    for person in range(participants):
        situations, target = draw_situations()
        items = rng.sample(model.rating_pool, ratings_asked)
        history = [
            Rated(item, real_rating(model, item, rng), situation)
            for item, situation in zip(items, situations, strict=True)
        ]
        here = visit(history, target, person)
        visits.append(here.shown)
        case = case_of(model, history, target, here.ranking, wording(target))
        for name, style in distinct.items():
            shares[name].append(_truthful_shares(model.facts, case, style, rng))
        others = (other for _ in range(TRIES) if (other := draw_situations()[1]) != target)
        if (elsewhere := next(others, None)) is not None:
            moves.append(_replaced(here, visit(history, elsewhere, person)))

    trials = [trial for shown in visits for trial in shown]
    fallbacks = Counter(code for trial in trials for code in trial.fallbacks)
    return Preflight(
        participants=participants,
        fallbacks={code: count / len(trials) for code, count in fallbacks.most_common()},
        any_fallback=fmean(bool(trial.fallbacks) for trial in trials),
        median_rank=float(median(trial.rank for trial in trials)),
        situation=_situation_effect(moves) if moves else None,
        styles={
            name: _style_check(model, [trial for trial in trials if trial.style == name], shares[name])
            for name in distinct
        },
        shown=what_was_shown(model, ([trial.item for trial in shown] for shown in visits)),
    )


def _truthful_shares(facts: Facts, case: Case, style: StyleSpec, rng: Random) -> tuple[float, float]:
    """The share of the unrated items that the style can explain: without a fallback, and at all."""
    claims = style_for(style).claims(facts, case)
    claimed = np.setdiff1d(np.flatnonzero(covered(claims)), case.items, assume_unique=True).tolist()
    tried = rng.sample(claimed, min(len(claimed), ITEMS_WORDED))
    worded = (claim.say(item, facts.titles[item]) for item in tried if (claim := strongest(claims, item)))
    said = [explanation for explanation in worded if explanation]
    each = len(claimed) / max(len(tried), 1) / (len(facts.titles) - len(case.items))
    return each * sum(not explanation.fallbacks for explanation in said), each * len(said)


def _style_check(model: Model, trials: list[Recommendation], shares: list[tuple[float, float]]) -> StyleCheck:
    usual, at_all = zip(*shares, strict=True)
    sentences = {trial.item: trial.sentence for trial in trials}
    examples = [
        Example(model.facts.titles[model.item_numbers[item]], text) for item, text in sentences.items()
    ]
    return StyleCheck(round(fmean(usual), 9), round(fmean(at_all), 9), examples[:EXAMPLES])


def _replaced(here: _Visit, there: _Visit) -> tuple[float, float]:
    """The share that is replaced of the best-ranked items, as many as are shown, and of those shown."""
    count = len(here.shown)
    top = np.setdiff1d(here.ranking.items[:count], there.ranking.items[:count])
    shown = {trial.item for trial in here.shown} - {trial.item for trial in there.shown}
    return len(top) / count, len(shown) / count


def _situation_effect(moves: list[tuple[float, float]]) -> SituationEffect:
    top, shown = zip(*moves, strict=True)
    return SituationEffect(fmean(top), fmean(shown), changed=fmean(share > 0 for share in shown))
