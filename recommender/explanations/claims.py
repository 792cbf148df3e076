"""What a style hands back: the things it could say, and the items each is true of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

import numpy as np

from recommender.arrays import Mask
from recommender.explanations.facts import Case, Facts
from recommender.explanations.text import mentions


@dataclass(frozen=True)
class Explanation:
    sentence: str
    evidence: dict[str, Any]
    fallbacks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Claim:
    """`explain` is called only for the items in `holds_for`, and may still decline one with None.

    `fallback` is a key of `FALLBACKS`.
    """

    holds_for: Mask
    explain: Callable[[int], Explanation | None]
    fallback: str | None = None

    def say(self, item: int, title: str) -> Explanation | None:
        """Every sentence that is shown passes through here, so none gives its item's title away."""
        said = self.explain(item)
        if said is None or mentions(said.sentence, title):
            return None
        return replace(said, fallbacks=(self.fallback, *said.fallbacks)) if self.fallback else said


Claims = Callable[[Facts, Case], list[Claim]]


@dataclass(frozen=True)
class Style:
    """`claims` lists the strongest first, and `needs` tells a researcher what they ask of the data.

    The items that a `personal` style can explain depend on which items the participant rated. They must
    not depend on the ratings given, nor run short as more items are rated. That is what lets a study
    be checked before anyone takes part.
    """

    claims: Claims
    needs: str
    personal: bool = False


def strongest(claims: list[Claim], item: int) -> Claim | None:
    return next((claim for claim in claims if claim.holds_for[item]), None)


def covered(claims: list[Claim]) -> Mask:
    return np.asarray(np.any([claim.holds_for for claim in claims], axis=0))


def explained(facts: Facts, claims: list[Claim]) -> Iterator[tuple[int, Explanation]]:
    """Each item that a style can explain, with the strongest thing that it says."""
    for item in map(int, np.flatnonzero(covered(claims))):
        if (claim := strongest(claims, item)) and (said := claim.say(item, facts.titles[item])):
            yield item, said


def once_a_case(claims: Claims) -> Claims:
    """Several of a study's styles may draw on the same evidence."""

    @wraps(claims)
    def remembered(facts: Facts, case: Case) -> list[Claim]:
        if claims not in case.memo:
            case.memo[claims] = claims(facts, case)
        found: list[Claim] = case.memo[claims]
        return found

    return remembered
