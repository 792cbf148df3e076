"""What the multi-criteria analyses return, by the conventions of `analysis.results`. Needs no NumPy."""

from msgspec import Struct

TERMS = ("Low", "Medium", "High")
FUZZY_TREE = "it2_id3"


class Rule(Struct, frozen=True):
    conditions: list[tuple[str, str]]  # (criterion, term), joined by "and"
    conclusion: str
    support: float  # the rows' mean membership of the conditions
    confidence: float  # the conclusion's share among those rows
    # The least and greatest confidence that the footprint of uncertainty allows. Not a sampling interval.
    interval: tuple[float, float]
    base_rate: float  # the conclusion's share among all rows

    def sentence(self, subject: str) -> str:
        conditions = " and ".join(f"{criterion} is {term}" for criterion, term in self.conditions)
        return f"If {conditions}, then {subject} is {self.conclusion}"


class SegmentQuality(Struct, frozen=True):
    dense_groups: int  # those that HDBSCAN found, before k-means divided them
    noise_share: float  # the rows that it put in none
    segments: int
    silhouette: float  # −1 to 1; higher is better
    xie_beni: float  # lower is better
    stability: float  # the mean adjusted Rand index against segments found again in subsamples


class Scores(Struct, frozen=True):
    """Over all held-out rows. The rating counts as positive when it is High: in the scale's top third."""

    mae: float
    precision: float | None
    recall: float | None
    f05: float | None
    f1: float | None
    f2: float | None
    auc: float | None
    confusion: list[list[int]]  # true × predicted, in the order of TERMS
    fold_mae: list[float]
    fold_sd: dict[str, float]  # each measure that every fold has -> its standard deviation across folds
    undefined: dict[str, str]


class Columns(Struct, frozen=True):
    overall: str
    criteria: list[str]
    user: str | None
    item: str | None
    unused: dict[str, str]  # column -> completes "left out, because …"


class Evaluation(Struct, frozen=True):
    given_criteria: dict[str, Scores]
    unseen_items: dict[str, Scores] | None
    verdicts: dict[str, str]  # task -> how the fuzzy tree fared
    # These two describe the whole table. No score above depends on them.
    rules: list[Rule]
    segments: SegmentQuality | None
    columns: Columns
    rows: int
    scale: tuple[float, float]
    folds: int
    seed: int
    notes: list[str]
    undefined: dict[str, str]


class FuzzySets(Struct, frozen=True):
    levels: list[float]
    lower: list[list[float]]  # TERMS × levels, as is `upper`
    upper: list[list[float]]


class Branch(Struct, frozen=True):
    conditions: list[tuple[str, str]]  # none for the root
    support: float
    shares: list[float]  # of each of GRADES


class Drivers(Struct, frozen=True):
    """Satisfaction from the other aims, with a row for each participant and style."""

    participants: int
    eligible: int  # above `participants` when those are a seeded sample
    rows: int
    folds: int
    mae: dict[str, float]  # "median", "criteria_mean", "linear_rounded" and FUZZY_TREE, on held-out people
    importance: dict[str, float]  # aim -> the rise in that error when its answers are shuffled
    rules: list[Rule]
    sets: dict[str, FuzzySets]
    branches: list[Branch]  # the tree's top two levels; each is followed by those below it


class Segment(Struct, frozen=True):
    participants: int
    satisfaction: dict[str, float]  # style -> the mean answer
    preferred: list[str]  # best first; empty if no style stands out


class Preferences(Struct, frozen=True):
    """Participants grouped by which styles satisfy them, whatever their general level."""

    participants: int
    eligible: int
    quality: SegmentQuality
    segments: list[Segment]  # largest first


class Exploratory(Struct, frozen=True):
    drivers: Drivers | None
    preferences: Preferences | None
    undefined: dict[str, str]
