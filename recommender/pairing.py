"""Choosing items and pairing them with styles, so that style is the only thing that varies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from recommender.arrays import Indices
from recommender.datasets import DatasetError
from recommender.explanations.claims import Claim, Explanation

# A claim's weakness is its place in its style's list. This stands for having no claim at all.
DECLINED = 100
# An item from the lower half of the ranking is hardly a recommendation. That counts as this much
# weakness: worse than a sentence on relaxed evidence, and as bad as one that had to be reworded.
LOWER_HALF = 2


@dataclass(frozen=True)
class Pair:
    """`place` is the item's index in the ranking."""

    place: int
    explanation: Explanation


def pair_with_styles(
    ranking: Indices,
    styles: Mapping[str, list[Claim]],
    trials: Sequence[str],
    last_resort: Claim,
    titles: list[str],
    rng: np.random.Generator,
) -> list[Pair]:
    """A different item for each of `trials`, which name styles. `ranking` lists the candidates best first."""
    if not trials:
        return []
    chosen = list(islice(_carrying_every_style(ranking, styles, titles), len(trials)))
    order = rng.permutation(len(trials)).tolist()
    if len(chosen) == len(trials):
        return [chosen[row][style] for style, row in zip(trials, order, strict=True)]

    taken: set[int] = set()

    def offers(claims: list[Claim]) -> Iterator[Pair]:
        for claim in claims:
            for place in map(int, np.flatnonzero(claim.holds_for[ranking])):
                if place not in taken and (said := claim.say(ranking[place], titles[ranking[place]])):
                    taken.add(place)
                    yield Pair(place, _noting(said, "paired_by_style"))
        raise DatasetError("Too few items are left to show a different one in each trial.")

    # Trials take turns in a random order, so that no style always has first pick.
    offered = {style: offers([*claims, last_resort]) for style, claims in styles.items()}
    picks = {trial: next(offered[trials[trial]]) for trial in order}
    return [picks[trial] for trial in range(len(trials))]


def _carrying_every_style(
    ranking: Indices, styles: Mapping[str, list[Claim]], titles: list[str]
) -> Iterator[dict[str, Pair]]:
    """The strongest evidence first, and among equals the best rank."""
    weakness = np.stack([_weakness(claims) for claims in styles.values()])
    worst, total = weakness.max(axis=0)[ranking], weakness.sum(axis=0, dtype=np.int16)[ranking]
    cost = worst + np.int8(LOWER_HALF) * (np.arange(len(ranking)) >= len(ranking) / 2)
    for place in map(int, np.lexsort((total, cost))):
        if worst[place] == DECLINED:
            return
        item, pairs = ranking[place], {}
        for (style, claims), strongest in zip(styles.items(), weakness[:, item].tolist(), strict=True):
            said = claims[strongest].say(item, titles[item])
            if said is None:
                break
            pairs[style] = Pair(place, _noting(said, "relaxed_choice") if worst[place] else said)
        else:
            yield pairs


def _weakness(claims: list[Claim]) -> NDArray[np.int8]:
    """For each item, the first claim that holds."""
    weakness = np.full(len(claims[0].holds_for), DECLINED, dtype=np.int8)
    for place, claim in enumerate(claims):
        np.minimum(weakness, DECLINED + claim.holds_for * np.int8(place - DECLINED), out=weakness)
    return weakness


def _noting(said: Explanation, fallback: str) -> Explanation:
    return replace(said, fallbacks=(fallback, *said.fallbacks))
