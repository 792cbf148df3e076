"""The report: all that tables and charts need, at a size that does not grow with participants.

Imports without NumPy, pandas or SciPy, and survives a round trip through `msgspec.json`.

No number is NaN or infinite. One that cannot be computed is None, and a reason stands beside it that
completes "not defined, because …" and has no full stop. A row keeps it in `reason`; a whole table that is
None has it in its parent's `undefined`, under the table's name.

Intervals are 95%. Shares run from 0 to 1. A p-value below about 1e-300 is 0. Some databases reorder JSON
keys, so take the order of styles from `Report.styles`, and of measures from `MEASURES`.
"""

from msgspec import Struct

from analysis.multicriteria.results import Exploratory
from analysis.settings import AIMS, Settings

# `difference` is r − r′, and `log_seconds` the natural logarithm of each trial's time.
MEASURES = ("seconds", "log_seconds", "difference", "absolute_difference", *AIMS)
# The steps in which `Report.differences` counts r − r′.
DIFFERENCES = (-4, -3, -2, -1, 0, 1, 2, 3, 4)
CONFIDENCE = 0.95
# What the `excluded` column may say, in any letter case, of someone who is included.
NOT_EXCLUDED = {"", "0", "0.0", "false", "no", "n", "faux", "non", "na", "nan", "n/a"}


class LeftOut(Struct, frozen=True):
    participants: int
    reason: str  # completes "left out, because …"


class Excluded(Struct, frozen=True):
    """Participants whom the table's `excluded` column keeps out of everything else in the report."""

    participants: int
    reason: str  # in the table's own words


class Basis(Struct, frozen=True):
    """Whom a table rests on. With those left out, they add up to `Report.participants`."""

    participants: int
    left_out: list[LeftOut]


class Descriptives(Struct, frozen=True):
    """One style on one measure, with one value for each participant: the mean of their trials."""

    n: int
    # None when n is 0.
    mean: float | None = None
    median: float | None = None
    q1: float | None = None
    q3: float | None = None
    minimum: float | None = None
    maximum: float | None = None
    # None when n is below 2.
    sd: float | None = None
    # Student's t interval of the mean. None too when all values are the same.
    ci_low: float | None = None
    ci_high: float | None = None
    reason: str | None = None


class Anova(Struct, frozen=True):
    """The paper's one-way ANOVA, which treats the styles as separate groups."""

    f: float
    df1: int
    df2: int
    p: float
    eta_squared: float


class RmAnova(Struct, frozen=True):
    """Repeated-measures ANOVA. Report it as F(epsilon × df1, epsilon × df2) with `p`."""

    f: float
    df1: int  # uncorrected
    df2: int  # uncorrected
    p_uncorrected: float
    epsilon: float  # Greenhouse–Geisser
    p: float  # Greenhouse–Geisser corrected
    generalized_eta_squared: float
    partial_eta_squared: float


class Friedman(Struct, frozen=True):
    chi2: float
    df: int
    p: float
    kendall_w: float


class Contrast(Struct, frozen=True):
    """Style `a` minus style `b`. The interval and p are adjusted for all pairs of styles (Tukey).

    On `log_seconds`, exp() of the difference and its interval is the ratio of a's time to b's.
    """

    a: str
    b: str
    difference: float | None = None
    # These four are None together, with a reason.
    ci_low: float | None = None
    ci_high: float | None = None
    p: float | None = None
    df: int | None = None
    dz: float | None = None  # paired contrasts only
    reason: str | None = None


class Measure(Struct, frozen=True):
    # These use every answer there is.
    available: Basis
    styles: dict[str, Descriptives]  # every style
    anova: Anova | None
    tukey_hsd: list[Contrast] | None  # every pair, in the order of `Report.styles`
    # These use the participants who have the measure for every style. They lead.
    complete: Basis
    complete_participants: int
    complete_means: dict[str, float]  # the means that the paired tests compare; empty if nobody is complete
    rm_anova: RmAnova | None
    paired_tukey: list[Contrast] | None
    friedman: Friedman | None
    undefined: dict[str, str]  # "anova", "rm_anova", … -> reason


class TimeHistogram(Struct, frozen=True):
    """Participants' times, as in `measures["seconds"].styles`, which has the quartiles and extremes."""

    edges: list[float]  # seconds, above 0 and evenly spaced on a log axis; a time of 0 is in the first bin
    counts: dict[str, list[int]]  # every style -> participants in each bin
    whiskers: dict[str, tuple[float, float]]  # styles with a time -> 5th and 95th percentile


class Words(Struct, frozen=True):
    """The length of one style's explanations."""

    trials: int
    mean: float
    minimum: int
    maximum: int


class Correlation(Struct, frozen=True):
    """Spearman's rho over the `n` participants who have both values. p is not adjusted."""

    a: str
    b: str
    n: int
    rho: float | None = None
    p: float | None = None  # can be None where rho is not
    reason: str | None = None


class Perception(Struct, frozen=True):
    """What one aim's behavioural measure says, against what participants answered about that aim."""

    measure: str  # "seconds", "absolute_difference" or "difference"
    lower_is_better: bool  # if so, a negative rho means that the two agree
    statistic: str  # how `measured` sums up a style: "median" for time, otherwise "mean"
    # These four hold the styles that have both values. Rank 1 is best, and tied styles share a rank.
    measured: dict[str, float]
    perceived: dict[str, float]  # the mean answer
    measured_rank: dict[str, int]
    perceived_rank: dict[str, int]
    within_styles: dict[str, Correlation]  # every style -> measure against answer, over participants


class FuzzyBootstrap(Struct, frozen=True):
    """One style over resamples of whole participants. Intervals are percentile; a tie shares its resample."""

    membership_low: list[float]
    membership_high: list[float]
    score_low: float
    score_high: float
    grade_shares: list[float]  # how often each of GRADES has the largest membership
    rank_shares: list[float]  # how often the style comes first, second, … by mean grade


class Fuzzy(Struct, frozen=True):
    """One style's fuzzy synthetic evaluation. Lists of five follow GRADES."""

    basis: Basis
    matrix: dict[str, list[float]]  # R: each answered aim -> the share of answers at each grade
    composed: list[float]  # W ∘ R as the operator gives it
    membership: list[float]  # the overall vector: `composed` scaled to add up to 1
    grades: list[str]  # those with the largest membership; several in a tie
    score: float  # the mean grade, 1 to 5
    rank: int  # by score; tied styles share a rank (1, 1, 3)
    # The weighted share of answers below and above Medium, whatever the operator.
    negative_share: float
    positive_share: float
    split: bool  # each side has a quarter of the answers or more, and a grade more common than Medium
    weight_space_share: float  # the share of all possible weights under which the style comes first
    preset_ranks: dict[str, int]  # key of WEIGHT_PRESETS -> the rank under those weights
    bootstrap: FuzzyBootstrap | None  # the reason is `Report.undefined["bootstrap"]`


class FuzzyOverview(Struct, frozen=True):
    """What the styles' evaluations have in common. The operator is in `Provenance.settings`."""

    weights: dict[str, float]  # W as used: over the aims that were answered, adding up to 1
    aims_left_out: list[str]  # aims with a weight in the settings that nobody answered
    ranking: list[list[str]]  # best first; each inner list is one style, or several in a tie
    resamples: int  # those used: one that leaves a style without answers to an aim is dropped
    weight_draws: int  # random weightings behind `weight_space_share`
    undefined: dict[str, str]  # style -> why it is None in `Report.fuzzy`


class Provenance(Struct, frozen=True):
    input_sha256: str  # of the answers, whatever the file format, row order or participants' ids
    settings: Settings  # with the seed
    versions: dict[str, str]  # "recwhy", "python", "numpy", "pandas", "scipy"


class Report(Struct, frozen=True):
    participants: int
    trials: int
    styles: list[str]  # sorted
    aims: list[str]  # those the table has a column for, in the order of AIMS
    measures: dict[str, Measure]  # those of MEASURES that the table has columns for
    likert: dict[str, dict[str, list[int]]]  # each of `aims` -> every style -> participants at each grade
    # Every style -> trials at each of DIFFERENCES; a half rounds away from 0.
    differences: dict[str, list[int]] | None
    time: TimeHistogram | None
    words: dict[str, Words] | None  # styles that have an explanation's text
    spearman: dict[str, list[Correlation]] | None  # every style -> every pair of `aims`
    perception: dict[str, Perception] | None  # "efficiency", "effectiveness", "persuasiveness", if present
    fuzzy: dict[str, Fuzzy | None] | None  # every style
    fuzzy_overview: FuzzyOverview | None  # None exactly when `fuzzy` is
    # The name of each field that is None -> reason; also "bootstrap", and "measures" if that is empty.
    undefined: dict[str, str]
    notes: list[str]  # whole sentences on how the table was read, which a reader should see
    provenance: Provenance
    exploratory: Exploratory | None = None
    excluded: list[Excluded] = []  # the commonest reason first; they are not among `participants`
