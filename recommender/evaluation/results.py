"""What an evaluation is asked, and what it finds. This imports nothing heavy, so any page may use it."""

from msgspec import Struct

# The least, the most and the meaning of each number in `Options`.
NUMBERS = {
    "folds": (2, 20, "how many parts the ratings are split into"),
    "seed": (0, 2**32 - 1, "the same seed gives the same folds and samples"),
    "list_length": (1, 100, "how many items each list recommends"),
    "cold_threshold": (1, 1000, "an item or user with fewer ratings is cold"),
}

# By the metric's name. None is undefined.
Metrics = dict[str, float | None]


class Options(Struct, frozen=True):
    """No `models` means all of them."""

    models: tuple[str, ...] = ()
    folds: int = 5
    seed: int = 0
    list_length: int = 10
    cold_threshold: int = 5

    def __post_init__(self) -> None:
        for name, (lowest, highest, _) in NUMBERS.items():
            if not lowest <= getattr(self, name) <= highest:
                raise ValueError(f"The {name.replace('_', ' ')} must be from {lowest:,} to {highest:,}.")


class Point(Struct, frozen=True):
    """Predicting only with `min_ratings` of evidence answers `coverage` of the test ratings, at `rmse`."""

    min_ratings: int
    coverage: float
    rmse: float


class Basis(Struct, frozen=True):
    """What the figures rest on, summed over the folds. With a test table there is one fold.

    `scored` of the `held_out` ratings were predicted, and `lists` of the `possible_lists` drawn up.
    `judged_lists` had an item to find: one rated `liked_from` or more. `repeated` counts a test table's
    ratings whose user and item are also a pair in training.
    """

    ratings: int
    users: int
    items: int
    folds: int
    held_out: int
    scored: int
    repeated: int
    possible_lists: int
    lists: int
    judged_lists: int
    liked_from: float


class Evaluation(Struct, frozen=True):
    """`models` holds means over the folds, and `spread` their standard deviations, both by model.

    `mean_rmse` is the error of always predicting the training mean. `tradeoffs` has curves for the
    evidence on "items" and on "users". `undefined` says why a metric is None.
    """

    default: str
    models: dict[str, Metrics]
    spread: dict[str, Metrics]
    by_fold: dict[str, list[Metrics]]
    undefined: dict[str, str]
    mean_rmse: float
    tradeoffs: dict[str, dict[str, list[Point]]]
    options: Options
    basis: Basis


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
    """

    usual: float
    at_all: float
    examples: list[Example]


class SituationEffect(Struct, frozen=True):
    """What happens when the same participant, with the same ratings, gets another situation.

    `top_replaced` and `shown_replaced` are the mean shares replaced: of the best-ranked items, as many as
    there are trials, and of the items shown. `changed` is the share of participants who see another item.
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
