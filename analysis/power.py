"""How many participants a study needs in order to detect a difference between two styles."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations

import pandas as pd
from scipy import stats

from analysis.numeric import noise_floor
from analysis.responses import MAX_STYLES, ResponseError, by_style, validate
from analysis.studentized_range import critical_value

MAX_PARTICIPANTS = 1_000_000
MAX_DZ = 10
MIN_PILOT_PARTICIPANTS = 3
# How sure a plan is that the true SD is no larger than the one it takes from a pilot.
SD_CONFIDENCE = 0.8
CURVE_SHARES = (0.25, 0.5, 0.75, 1, 1.25, 1.5, 2)


class PowerError(ValueError):
    """No plan can be made. The message is for the researcher."""


@dataclass(frozen=True)
class Pilot:
    """What a plan took from a pilot. Each SD is that of participants' differences between two styles."""

    measure: str
    difference: float
    participants: int  # those with the measure for every style
    sd: float  # pooled over all pairs of styles
    planning_sd: float  # the upper confidence limit of `sd`
    noisiest_pair: tuple[str, str]
    noisiest_sd: float


@dataclass(frozen=True)
class Plan:
    participants: int  # `minimum`, rounded up to fill the Williams square
    minimum: int  # the fewest that reach `power`
    orders: int  # the rows of the Williams square
    achieved_power: float  # with `participants`
    anova_participants: int  # for the omnibus test to reach `power`, rounded up likewise
    dz: float
    styles: int
    power: float
    alpha: float
    sentence: str
    curve: list[tuple[int, float]]
    pilot: Pilot | None = None


def contrast_power(participants: int, dz: float, styles: int, alpha: float) -> float:
    """The chance that the paired Tukey contrast of one given pair, among `styles`, is significant.

    The contrast rejects when √2·|t| exceeds the studentized range's critical value, where t comes from the
    pair's own differences. If those are normal, t² is noncentral F(1, n − 1) with λ = n·dz².
    """
    df = participants - 1
    return _beyond(critical_value(alpha, styles, df) ** 2 / 2, 1, df, participants * dz**2)


def anova_power(participants: int, dz: float, styles: int, alpha: float) -> float:
    """The chance that the repeated-measures ANOVA is significant, given sphericity.

    Two styles differ by dz and the others lie midway, which is the hardest case, and gives λ = n·dz².
    """
    df1, df2 = styles - 1, (styles - 1) * (participants - 1)
    return _beyond(stats.f.isf(alpha, df1, df2), df1, df2, participants * dz**2)


def _beyond(critical: float, df1: int, df2: int, noncentrality: float) -> float:
    return float(stats.ncf.sf(critical, df1, df2, noncentrality))


def plan_from_effect(dz: float, styles: int = 6, power: float = 0.8, alpha: float = 0.05) -> Plan:
    """Plan for dz: the mean of participants' differences between two styles, over the SD of those."""
    _check_design(styles, power, alpha)
    _check_size("The effect size", dz)
    dz = abs(dz)
    if dz > MAX_DZ:
        raise PowerError(f"An effect of dz = {dz:.3g} is beyond the limit of {MAX_DZ}. Check its units.")
    orders = styles if styles % 2 == 0 else 2 * styles
    minimum = _fewest(lambda n: contrast_power(n, dz, styles, alpha), power)
    participants = _round_up(minimum, orders)
    sizes = sorted({_round_up(share * participants, orders) for share in CURVE_SHARES})
    curve = {n: contrast_power(n, dz, styles, alpha) for n in sizes}
    test = "paired t test" if styles == 2 else f"paired Tukey contrast among {styles} styles"
    rounding = "which fills" if participants == minimum else f"rounded up from {minimum:,} to fill"
    return Plan(
        participants=participants,
        minimum=minimum,
        orders=orders,
        achieved_power=curve[participants],
        anova_participants=_round_up(_fewest(lambda n: anova_power(n, dz, styles, alpha), power), orders),
        dz=dz,
        styles=styles,
        power=power,
        alpha=alpha,
        sentence=(
            f"To detect a difference of dz = {dz:.3g} between two styles with {100 * power:g}% power "
            f"(two-sided {test}, α = {alpha:g}), we need {participants:,} participants who see every style, "
            f"{rounding} the {orders} orders of a Williams square evenly."
        ),
        curve=list(curve.items()),
    )


def plan_from_pilot(
    table: pd.DataFrame,
    measure: str,
    difference: float,
    power: float = 0.8,
    alpha: float = 0.05,
    styles: int | None = None,
) -> Plan:
    """Plan for a difference in the measure's own units, taking only the noise from a pilot's responses.

    The effect that a pilot happens to show is too uncertain to plan on, and is never used.
    `styles` is the number in the study to come, if that is not the pilot's.
    """
    _check_size("The difference", difference)
    scores = _complete_scores(table, measure)
    pilot = _describe_pilot(scores, measure, abs(difference))
    styles = scores.shape[1] if styles is None else styles
    plan = plan_from_effect(pilot.difference / pilot.planning_sd, styles, power, alpha)
    sentence = (
        f"In a pilot with {pilot.participants:,} participants, paired differences in "
        f"{measure.replace('_', ' ')} had an SD of {pilot.sd:.3g}. We plan on its upper {SD_CONFIDENCE:.0%} "
        f"confidence limit, {pilot.planning_sd:.3g}, and on a smallest difference of interest of "
        f"{pilot.difference:g}. {plan.sentence}"
    )
    if pilot.noisiest_sd > pilot.planning_sd:
        lowest = contrast_power(plan.participants, pilot.difference / pilot.noisiest_sd, plan.styles, alpha)
        sentence += (
            f" For {' and '.join(pilot.noisiest_pair)}, whose differences varied most "
            f"(SD {pilot.noisiest_sd:.3g}), the power would be {lowest:.0%}."
        )
    return replace(plan, sentence=sentence, pilot=pilot)


def _complete_scores(table: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Participants × styles, for those whom the paired tests would use."""
    try:
        scores = by_style(validate(table), measure).dropna()
    except ResponseError as error:
        raise PowerError(str(error)) from None
    if scores.shape[1] < 2:
        raise PowerError("The pilot needs at least two styles.")
    if len(scores) < MIN_PILOT_PARTICIPANTS:
        raise PowerError(
            f"The pilot needs at least {MIN_PILOT_PARTICIPANTS} participants with {measure} "
            f"for every style, and has {len(scores)}."
        )
    return scores


def _describe_pilot(scores: pd.DataFrame, measure: str, difference: float) -> Pilot:
    variances = {
        (first, second): float((scores[first] - scores[second]).to_numpy().var(ddof=1))
        for first, second in combinations(scores.columns, 2)
    }
    sd = math.sqrt(sum(variances.values()) / len(variances))
    if sd <= noise_floor(scores.to_numpy()):
        raise PowerError(f"Differences in {measure} do not vary in the pilot, so it gives no SD to plan on.")
    # Pooling earns more than n − 1 degrees of freedom only if pairs vary alike, which is not assumed.
    df = len(scores) - 1
    planning_sd = sd * math.sqrt(df / stats.chi2.isf(SD_CONFIDENCE, df))
    noisiest = max(variances, key=variances.__getitem__)
    return Pilot(measure, difference, len(scores), sd, planning_sd, noisiest, math.sqrt(variances[noisiest]))


def _fewest(power_with: Callable[[int], float], power: float) -> int:
    if power_with(MAX_PARTICIPANTS) < power:
        raise PowerError(f"So small a difference needs more than {MAX_PARTICIPANTS:,} participants.")
    return bisect_left(range(MAX_PARTICIPANTS), power, lo=2, key=power_with)


def _round_up(participants: float, orders: int) -> int:
    return math.ceil(participants / orders) * orders


def _check_size(name: str, size: float) -> None:
    if size == 0 or not math.isfinite(size):
        raise PowerError(f"{name} must be a number other than 0, not {size:g}.")


def _check_design(styles: int, power: float, alpha: float) -> None:
    if not 2 <= styles <= MAX_STYLES:
        raise PowerError(f"The number of styles must be from 2 to {MAX_STYLES}, not {styles}.")
    if not 0.0001 <= alpha <= 0.25:
        raise PowerError(f"Alpha must be from 0.0001 to 0.25, such as 0.05, not {alpha:g}.")
    if not 0.5 <= power <= 0.9999:
        raise PowerError(f"Power must be from 0.5 to 0.9999, such as 0.8, not {power:g}.")
