"""What a style hands back: the things it could say, and the items each is true of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from recommender.arrays import Mask
from recommender.explanations.facts import Case, Facts


@dataclass(frozen=True)
class Explanation:
    sentence: str
    evidence: dict[str, Any]


@dataclass(frozen=True)
class Claim:
    """`explain` may be called only for the items in `holds_for`. `fallback` is a key of `FALLBACKS`."""

    holds_for: Mask
    explain: Callable[[int], Explanation]
    fallback: str | None = None


@dataclass(frozen=True)
class Style:
    """`claims` lists the strongest first, and `needs` tells a researcher what the weakest asks of the data.

    The weakest claim must hold whatever ratings the participant gave, and for no fewer items as they
    rate more. That is what lets a study be checked before anyone takes part.
    """

    claims: Callable[[Facts, Case], list[Claim]]
    needs: str
