import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.power import TTestPower

from analysis.power import PowerError, anova_power, contrast_power, plan_from_effect, plan_from_pilot


def pilot(**scores):
    """A response table, from each style's times in participants' order."""
    wide = pd.DataFrame(scores).rename_axis("participant").reset_index()
    return wide.melt("participant", var_name="style", value_name="seconds")


def simulated_studies(studies, participants, styles, dz):
    """The first two styles differ by dz, the others lie midway, and paired differences have an SD of 1."""
    rng = np.random.default_rng(1)
    means = np.array([dz / 2, -dz / 2, *[0] * (styles - 2)])
    leniency = rng.normal(size=(studies, participants, 1))
    return means + leniency + rng.normal(scale=math.sqrt(0.5), size=(studies, participants, styles))


@pytest.mark.parametrize(("dz", "power", "alpha"), [(0.2, 0.8, 0.05), (0.5, 0.95, 0.01), (1.3, 0.9, 0.05)])
def test_two_styles_agree_with_the_paired_t_test_of_statsmodels(dz, power, alpha):
    plan = plan_from_effect(dz, 2, power, alpha)
    assert plan.minimum == math.ceil(TTestPower().solve_power(dz, alpha=alpha, power=power))
    assert plan.achieved_power == pytest.approx(TTestPower().power(dz, plan.participants, alpha), abs=1e-8)
    assert plan.anova_participants == plan.participants


@pytest.mark.parametrize(("dz", "styles", "alpha"), [(0.5, 6, 0.05), (0.9, 3, 0.01), (1.5, 8, 0.05)])
def test_simulated_studies_find_the_contrast_as_often_as_planned(dz, styles, alpha):
    plan = plan_from_effect(dz, styles, alpha=alpha)
    scores = simulated_studies(10_000, plan.participants, styles, dz)
    t = stats.ttest_rel(scores[..., 0], scores[..., 1], axis=1).statistic
    found = math.sqrt(2) * abs(t) > stats.studentized_range.isf(alpha, styles, plan.participants - 1)
    assert found.mean() == pytest.approx(plan.achieved_power, abs=0.012)


def test_simulated_studies_find_the_omnibus_effect_as_often_as_planned():
    n = plan_from_effect(0.5).anova_participants
    scores = simulated_studies(10_000, n, 6, 0.5)
    centred = scores - scores.mean(axis=2, keepdims=True)
    effects = centred.mean(axis=1, keepdims=True)
    f = n * (n - 1) * (effects**2).sum(axis=(1, 2)) / ((centred - effects) ** 2).sum(axis=(1, 2))
    found = stats.f.sf(f, 5, 5 * (n - 1)) < 0.05
    assert found.mean() == pytest.approx(anova_power(n, 0.5, 6, 0.05), abs=0.012)


def test_a_plan_reads_as_a_preregistration_and_charts_its_neighbours():
    plan = plan_from_effect(-0.5)
    assert plan.sentence == (
        "To detect a difference of dz = 0.5 between two styles with 80% power (two-sided paired Tukey "
        "contrast among 6 styles, α = 0.05), we need 60 participants who see every style, rounded up "
        "from 59 to fill the 6 orders of a Williams square evenly."
    )
    assert [n for n, _ in plan.curve] == [18, 30, 48, 60, 78, 90, 120]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    dz=st.floats(0.02, 10),
    styles=st.integers(2, 20),
    power=st.floats(0.5, 0.9999),
    alpha=st.floats(0.0001, 0.25),
)
def test_a_plan_is_the_smallest_full_square_that_reaches_the_power(dz, styles, power, alpha):
    plan = plan_from_effect(dz, styles, power, alpha)
    orders = 2 * styles if styles % 2 else styles
    assert plan.participants % orders == 0
    assert plan.participants - orders < plan.minimum <= plan.participants
    assert contrast_power(plan.minimum, dz, styles, alpha) >= power
    assert plan.minimum == 2 or contrast_power(plan.minimum - 1, dz, styles, alpha) < power
    assert np.diff([0, *(chance for _, chance in plan.curve), 1]).min() > -1e-12


def test_a_pilot_gives_the_upper_limit_of_its_sd_from_those_who_saw_every_style():
    plan = plan_from_pilot(pilot(A=[4, 6, 8, 9], B=[3, 4, 5, None]), "seconds", 0.5)
    # The differences 1, 2, 3 have an SD of 1, and the 20th percentile of χ²(2) is −2 ln 0.8.
    assert plan.pilot.planning_sd == pytest.approx(math.sqrt(-1 / math.log(0.8)))
    assert plan.sentence == (
        "In a pilot with 3 participants, paired differences in seconds had an SD of 1. We plan on its upper "
        "80% confidence limit, 2.12, and on a smallest difference of interest of 0.5. To detect a difference "
        "of dz = 0.236 between two styles with 80% power (two-sided paired t test, α = 0.05), we need 144 "
        "participants who see every style, rounded up from 143 to fill the 2 orders of a Williams square "
        "evenly."
    )


def test_the_effect_that_a_pilot_shows_changes_nothing():
    level = plan_from_pilot(pilot(A=[4, 6, 8], B=[5, 6, 7]), "seconds", 0.5)
    apart = plan_from_pilot(pilot(A=[14, 16, 18], B=[5, 6, 7]), "seconds", 0.5)
    assert apart == level


def test_a_pilot_can_plan_a_study_with_more_styles():
    plan = plan_from_pilot(pilot(A=[4, 6, 8], B=[5, 6, 7]), "seconds", 0.5, styles=6)
    assert plan.participants == plan_from_effect(plan.dz, styles=6).participants


def test_a_pair_noisier_than_the_plan_allows_for_is_named():
    steady = [5, 5] * 20
    table = pilot(A=steady, B=steady, C=[4, 6] * 20, D=[6, 4] * 20)
    assert plan_from_pilot(table, "seconds", 0.5).sentence.endswith(
        "For C and D, whose differences varied most (SD 2.03), the power would be 37%."
    )


def test_four_in_five_small_pilots_lead_to_a_study_with_enough_power():
    pilots = 20 + simulated_studies(250, 8, 2, 0)
    plans = [plan_from_pilot(pilot(A=a, B=b), "seconds", 0.4) for a, b in pilots.transpose(0, 2, 1)]
    enough = [plan.minimum >= plan_from_effect(0.4, 2).minimum for plan in plans]
    assert np.mean(enough) == pytest.approx(0.8, abs=0.06)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"dz": 0}, "The effect size must be a number other than 0, not 0."),
        ({"dz": math.nan}, "The effect size must be a number other than 0, not nan."),
        ({"dz": 1e-300}, "So small a difference needs more than 1,000,000 participants."),
        ({"dz": 1e300}, "An effect of dz = 1e+300 is beyond the limit of 10. Check its units."),
        ({"styles": 1}, "The number of styles must be from 2 to 20, not 1."),
        ({"power": 80}, "Power must be from 0.5 to 0.9999, such as 0.8, not 80."),
        ({"alpha": 0.95}, "Alpha must be from 0.0001 to 0.25, such as 0.05, not 0.95."),
    ],
)
def test_an_impossible_design_is_refused(arguments, cause):
    with pytest.raises(PowerError) as error:
        plan_from_effect(**{"dz": 0.5} | arguments)
    assert str(error.value) == cause


@pytest.mark.parametrize(
    ("table", "measure", "cause"),
    [
        (pilot(A=[1, 2, 3]), "seconds", "needs at least two styles"),
        (pilot(A=[1, 2, 3], B=[2, 5, None]), "seconds", "at least 3 participants .* and has 2"),
        (pilot(A=[1.1, 2.2, 3.3], B=[1.2, 2.3, 3.4]), "seconds", "do not vary"),
        (pilot(A=[1, 2, 3], B=[2, 5, 1]), "trust", "no measure trust"),
        (pilot(A=[1, 2, 3], B=[2, 5, "slow"]), "seconds", "“slow” is not a number"),
    ],
)
def test_a_pilot_that_gives_no_sd_is_refused(table, measure, cause):
    with pytest.raises(PowerError, match=cause):
        plan_from_pilot(table, measure, 0.5)
