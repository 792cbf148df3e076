"""Choosing items and pairing them with styles, so that style is the only thing that varies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from recommender.arrays import Indices
from recommender.datasets import DatasetError
from recommender.explanations.claims import Claim, Explanation
from recommender.explanations.text import mentions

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
    fallbacks: list[str]


def pair_with_styles(
    ranking: Indices, styles: Sequence[list[Claim]], titles: list[str], rng: np.random.Generator
) -> list[Pair]:
    """A different item for each style. `ranking` lists the candidates best first."""
    if not styles:
        return []
    weakness = np.stack([_weakness(claims)[ranking] for claims in styles])

    def say(style: int, place: int) -> Pair | None:
        if weakness[style, place] == DECLINED:
            return None
        claim, item = styles[style][weakness[style, place]], ranking[place]
        explanation = claim.explain(item)
        if mentions(explanation.sentence, titles[item]):
            return None
        return Pair(int(place), explanation, [claim.fallback] if claim.fallback else [])

    def carrying_every_style() -> Iterator[list[Pair]]:
        for place in _by_preference(weakness):
            if DECLINED in weakness[:, place]:
                return
            pairs = [pair for style in range(len(styles)) if (pair := say(style, place))]
            if len(pairs) == len(styles):
                yield pairs

    chosen = list(islice(carrying_every_style(), len(styles)))
    if len(chosen) == len(styles):
        shuffled = [chosen[row][style] for style, row in enumerate(rng.permutation(len(styles)))]
        return [_noting(p, "relaxed_choice") if weakness[:, p.place].any() else p for p in shuffled]

    # Styles take turns in a random order, so that none always has first pick.
    picks: dict[int, Pair] = {}
    for style in rng.permutation(len(styles)).tolist():
        taken = {pair.place for pair in picks.values()}
        free = (place for place in np.argsort(weakness[style], kind="stable") if place not in taken)
        pick = next((pair for place in free if (pair := say(style, place))), None)
        if pick is None:
            raise DatasetError("Too few items are left to explain a different one in each style.")
        picks[style] = _noting(pick, "paired_by_style")
    return [picks[style] for style in range(len(styles))]


def _weakness(claims: list[Claim]) -> Indices:
    """For each item, the first claim that holds."""
    holds = np.stack([claim.holds_for for claim in claims])
    return np.where(holds.any(axis=0), holds.argmax(axis=0), DECLINED)


def _by_preference(weakness: Indices) -> Indices:
    """Places in the ranking: the strongest evidence first, and among equals the best rank."""
    places = np.arange(weakness.shape[1])
    cost = weakness.max(axis=0) + LOWER_HALF * (places >= len(places) / 2)
    return np.lexsort((places, weakness.sum(axis=0), cost))


def _noting(pair: Pair, fallback: str) -> Pair:
    return Pair(pair.place, pair.explanation, [fallback, *pair.fallbacks])
