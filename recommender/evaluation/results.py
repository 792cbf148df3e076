"""What an evaluation is asked, and what it finds. This imports nothing heavy, so any page may use it."""

from msgspec import Struct


class Shown(Struct, frozen=True):
    """`items` of the `catalogue` appear in the lists. Entropy is in bits, and cannot pass `most_entropy`.

    `undefined` gives the reason for each None, as a clause that follows "because".
    """

    lists: int
    items: int
    catalogue: int
    catalogue_coverage: float
    entropy: float | None
    most_entropy: float
    intra_list_diversity: float | None
    intra_list_similarity: float | None
    undefined: dict[str, str]


class Example(Struct, frozen=True):
    title: str
    sentence: str


class StyleCheck(Struct, frozen=True):
    """The shares of a participant's unrated items that the style can explain truthfully.

    `usual` and `at_all` are means over participants: on the usual evidence, and with its fallbacks too.
    `at_worst` is `at_all` for the participant with the least.
    """

    usual: float
    at_all: float
    at_worst: float
    examples: list[Example]


class SituationEffect(Struct, frozen=True):
    """What happens when the same participant, with the same ratings, gets another situation.

    `top_replaced` and `shown_replaced` are the mean shares replaced: of the best-ranked items, as many as
    there are styles, and of the items shown. `changed` is the share of participants who see another item.
    """

    top_replaced: float
    shown_replaced: float
    changed: float


class Preflight(Struct, frozen=True):
    """`fallbacks` and `any_fallback` are shares of the trials. `situation` is None if there is only one."""

    participants: int
    fallbacks: dict[str, float]
    any_fallback: float
    median_rank: float
    situation: SituationEffect | None
    styles: dict[str, StyleCheck]
    shown: Shown
