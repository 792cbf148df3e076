import numpy as np
import pytest

from analysis import robustness
from analysis.results import Basis, LeftOut
from analysis.settings import AIMS, OPERATORS
from tests.analysis.response_tables import random_table, reference_table, report_of, table_of

NAN = np.nan


@pytest.fixture(scope="module")
def paper():
    return report_of(reference_table("paper"), resamples=2000)


def test_the_papers_table_comes_out(paper):
    assert paper.fuzzy["Simi"].membership == pytest.approx([0.0442, 0.1292, 0.2142, 0.4217, 0.1904], abs=2e-4)
    assert paper.fuzzy["Per"].grades == ["Medium"]


def test_only_context_aware_splits_opinion_in_the_paper(paper):
    assert [style for style, row in paper.fuzzy.items() if row.split] == ["Context-aware"]
    row = paper.fuzzy["Context-aware"]
    assert (row.grades, row.rank) == (["Very good"], 5)
    assert (row.negative_share, row.positive_share) == pytest.approx((0.3605, 0.4863), abs=2e-4)


def test_a_few_dissenters_do_not_split_opinion():
    assert not report_of(table_of(trust=np.c_[[1, 5, 5, 5, 5]])).fuzzy["A"].split


# R has the rows (0, 0, ½, ½, 0) and (0, 0, 0, ¼, ¾), and W is (0.8, 0.2).
COMPOSED = {
    "weighted_sum": [0, 0, 0.4, 0.45, 0.15],
    "max_min": [0, 0, 0.5, 0.5, 0.2],
    "max_product": [0, 0, 0.4, 0.4, 0.15],
    "bounded_min": [0, 0, 0.5, 0.7, 0.2],
    "bounded_product": [0, 0, 0.4, 0.45, 0.15],
}


@pytest.mark.parametrize("operator", OPERATORS)
def test_each_operator_composes_as_defined(operator):
    table = table_of(efficiency=np.c_[[3, 3, 4, 4]], trust=np.c_[[4, 5, 5, 5]])
    row = report_of(table, operator=operator, weights={"efficiency": 8, "trust": 2}).fuzzy["A"]
    expected = np.array(COMPOSED[operator])
    assert row.composed == pytest.approx(expected)
    assert row.membership == pytest.approx(expected / expected.sum())
    assert row.score == pytest.approx(np.average([1, 2, 3, 4, 5], weights=expected))
    assert row.grades == (["Medium", "Good"] if operator.startswith("max") else ["Good"])
    assert row.positive_share == pytest.approx(0.6)


def test_weights_decide_between_a_persuasive_and_an_effective_style():
    table = table_of(effectiveness=[[2, 5]], persuasiveness=[[5, 2]])
    assert report_of(table, weights={"effectiveness": 1e308, "persuasiveness": 1.5e308}).fuzzy["A"].rank == 1
    assert report_of(table, weights={"effectiveness": 1}).fuzzy["A"].rank == 2
    assert report_of(table).fuzzy["A"].preset_ranks == {"equal": 1, "provider": 1, "user": 2}


def test_weight_space_is_shared_as_geometry_says():
    # A wins when efficiency weighs over a half: a quarter of the triangle of three weights.
    table = table_of(efficiency=[[5, 1, 1]], satisfaction=[[1, 5, 1]], trust=[[1, 5, 1]])
    shares = [row.weight_space_share for row in report_of(table).fuzzy.values()]
    assert shares == pytest.approx([0.25, 0.75, 0], abs=0.015)


def test_equal_styles_tie_everywhere():
    answers = np.random.default_rng(1).integers(2, 6, (12, 1))
    report = report_of(table_of(trust=np.c_[answers, answers - 1, answers]))
    assert report.fuzzy_overview.ranking == [["A", "C"], ["B"]]
    assert [
        (row.rank, row.weight_space_share, row.bootstrap.rank_shares) for row in report.fuzzy.values()
    ] == [
        (1, 0.5, [0.5, 0.5, 0]),
        (3, 0, [0, 0, 1]),
        (1, 0.5, [0.5, 0.5, 0]),
    ]


def test_bootstrap_interval_is_as_wide_as_the_participants_vary(paper):
    table = reference_table("paper")
    means = table.loc[table["style"] == "Simi", list(AIMS)].astype(float).mean(axis=1)
    bootstrap = paper.fuzzy["Simi"].bootstrap
    expected = means.mean() + np.array([-1.96, 1.96]) * means.sem()
    assert [bootstrap.score_low, bootstrap.score_high] == pytest.approx(expected, abs=0.01)
    assert bootstrap.membership_low[3] < paper.fuzzy["Simi"].membership[3] < bootstrap.membership_high[3]


def test_grade_shares_follow_the_binomial_law():
    # Of three draws from two Good and one Poor, at least two are Good in 20 cases of 27.
    shares = report_of(table_of(trust=np.c_[[4, 4, 2]]), resamples=4000).fuzzy["A"].bootstrap.grade_shares
    assert shares == pytest.approx([0, 7 / 27, 0, 20 / 27, 0], abs=0.02)


def test_the_seed_decides_the_resamples_and_the_block_size_does_not(monkeypatch):
    table = random_table(1, participants=20, styles=3)
    first = report_of(table, seed=1)
    assert report_of(table, seed=2).fuzzy["A"].bootstrap != first.fuzzy["A"].bootstrap
    monkeypatch.setattr(robustness, "BLOCK", 7)
    assert report_of(table, seed=1) == first


def test_resamples_that_miss_a_style_are_dropped():
    report = report_of(table_of(trust=[[1, 2], [2, 4], [3, NAN], [4, NAN]]), resamples=4000)
    assert report.fuzzy_overview.resamples == pytest.approx(4000 * 15 / 16, abs=50)
    assert report.fuzzy["B"].basis == Basis(
        2, [LeftOut(2, "they did not answer the survey about this style")]
    )


@pytest.mark.parametrize(
    ("grid", "resamples", "reason"),
    [
        ([[1], [2]], 0, "the settings ask for no resamples"),
        ([[1, 2], [2, NAN]], 50, "a style has only one participant's answer to an aim"),
        (
            np.where(np.tile(np.eye(12), (2, 1)), 3, NAN),
            50,
            "most resamples leave a style without answers to an aim",
        ),
    ],
)
def test_a_missing_bootstrap_says_why(grid, resamples, reason):
    report = report_of(table_of(trust=grid), resamples=resamples)
    assert (report.fuzzy["A"].bootstrap, report.undefined["bootstrap"]) == (None, reason)


def test_aims_nobody_answered_give_up_their_weight():
    table = table_of(efficiency=[[2]], satisfaction=[[NAN]], trust=[[4]])
    overview = report_of(table, weights={"efficiency": 1, "satisfaction": 9, "trust": 3}).fuzzy_overview
    assert (overview.weights, overview.aims_left_out) == (
        {"efficiency": 0.25, "trust": 0.75},
        ["satisfaction"],
    )
    unanswered = report_of(table, weights={"satisfaction": 1})
    assert unanswered.undefined["fuzzy"] == "nobody answered about the aims that have a weight"


def test_a_style_that_lacks_an_aim_is_not_ranked():
    report = report_of(table_of(efficiency=[[5, 1]], trust=[[NAN, 1]]))
    assert (report.fuzzy["A"], report.fuzzy_overview.ranking) == (None, [["B"]])
    assert report.fuzzy_overview.undefined == {"A": "nobody answered about its trust"}
