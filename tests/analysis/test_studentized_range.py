import math

import numpy as np
import pytest
from scipy import integrate, stats

from analysis.responses import MAX_STYLES
from analysis.studentized_range import critical_value, upper_tail

DEGREES = [1, 2, 3, 14, 146, 25_001, 600_000]


@pytest.mark.parametrize("groups", [3, 6, MAX_STYLES])
@pytest.mark.parametrize("df", DEGREES)
def test_tail_agrees_with_scipy(groups, df):
    q = [0.3, 2.5, 4.5, 9]
    # From 100,000 up, SciPy takes the degrees of freedom to be infinite.
    tolerance = 1e-10 if df < 100_000 else 1e-5
    assert upper_tail(q, groups, df) == pytest.approx(
        stats.studentized_range.sf(q, groups, df), abs=tolerance
    )


@pytest.mark.parametrize("df", DEGREES)
def test_two_groups_give_students_t_however_small_the_p(df):
    q = np.array([0, 0.01, 1, 3, 10, 25, 50, 1e4, 1e12])
    assert upper_tail(q, 2, df) == pytest.approx(2 * stats.t.sf(q / math.sqrt(2), df), rel=1e-10, abs=1e-300)


@pytest.mark.parametrize(("q", "groups", "df"), [(15, 6, 146), (40, 4, 30), (200, MAX_STYLES, 10)])
def test_tiny_p_agrees_with_integrating_over_the_range_instead(q, groups, df):
    # SciPy has no digits left here. P(Q > q) is also the density of the range times P(S < range / q).
    w, low = np.meshgrid(np.linspace(0, 30, 601), np.linspace(-22, 8, 301), indexing="ij", sparse=True)
    between = stats.norm.cdf(low + w) - stats.norm.cdf(low)
    joint = groups * (groups - 1) * stats.norm.pdf(low) * stats.norm.pdf(low + w) * between ** (groups - 2)
    expected = integrate.trapezoid(
        integrate.trapezoid(joint * stats.chi2.cdf(df * (w / q) ** 2, df), dx=0.1), dx=0.05
    )

    assert expected < 1e-15
    assert upper_tail(q, groups, df) == pytest.approx(expected, rel=1e-8, abs=0)


def test_far_tail_is_the_sum_over_pairs():
    one_pair = 2 * stats.t.sf(45 / math.sqrt(2), 600_000)
    assert upper_tail(45, 6, 600_000) == pytest.approx(15 * one_pair, rel=1e-9, abs=0)


@pytest.mark.parametrize(("groups", "df"), [(2, 1), (3, 1), (3, 2), (6, 146), (MAX_STYLES, 1), (6, 50_000)])
def test_critical_value_leaves_five_percent(groups, df):
    assert stats.studentized_range.sf(critical_value(0.05, groups, df), groups, df) == pytest.approx(
        0.05, abs=1e-9
    )
