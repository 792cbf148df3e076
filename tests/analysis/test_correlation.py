from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from analysis.responses import by_style, validate
from analysis.settings import AIMS
from tests.analysis.response_tables import random_table, reference_table, report_of, table_of


def test_spearman_agrees_with_scipy_over_those_who_have_both_values():
    table = random_table(1, participants=40, styles=2, trials=2, missing=0.15)
    report, responses = report_of(table), validate(table)
    pairs = [*report.spearman["B"], *(aim.within_styles["B"] for aim in report.perception.values())]
    assert [(pair.a, pair.b) for pair in pairs] == [
        *combinations(AIMS, 2),
        ("seconds", "efficiency"),
        ("absolute_difference", "effectiveness"),
        ("difference", "persuasiveness"),
    ]
    for pair in pairs:
        x, y = (by_style(responses, name)["B"].round(6) for name in (pair.a, pair.b))
        assert pair.n == (x + y).count()
        assert (pair.rho, pair.p) == pytest.approx(tuple(stats.spearmanr(x, y, nan_policy="omit")))


@pytest.mark.parametrize(
    ("trust", "rho", "reason"),
    [
        ([3, 3, 3], None, "trust is the same for every participant"),
        ([3, np.nan, np.nan], None, "fewer than two participants have both values"),
        ([3, 1, np.nan], -1, "a test needs three participants who have both values"),
    ],
)
def test_a_correlation_without_a_test_says_why(trust, rho, reason):
    (pair,) = report_of(table_of(efficiency=[[1], [2], [3]], trust=np.c_[trust])).spearman["A"]
    assert (pair.rho, pair.p, pair.reason) == (rho, None, reason)


def test_measured_ranks_put_the_quickest_closest_and_most_persuasive_first():
    table = table_of(
        seconds=[[1, 5], [1, 5], [900, 5]],
        rating_explained=[[5, 3]] * 3,
        rating_detailed=[[3, 3]] * 3,
        **dict.fromkeys(AIMS[:3], [[4, 4]] * 3),
    )
    perception = report_of(table).perception
    assert {aim: row.measured_rank for aim, row in perception.items()} == {
        "efficiency": {"A": 1, "B": 2},
        "effectiveness": {"A": 2, "B": 1},
        "persuasiveness": {"A": 1, "B": 2},
    }
    assert perception["efficiency"].perceived_rank == {"A": 1, "B": 1}


def test_the_papers_most_persuasive_style_is_not_the_one_perceived_so():
    persuasiveness = report_of(reference_table("paper")).perception["persuasiveness"]
    assert (persuasiveness.measured_rank["Avg"], persuasiveness.perceived_rank["Simi"]) == (1, 1)
