import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.anova import AnovaRM

from analysis import inference
from tests.analysis.response_tables import report_of, rows_of, table_of

NAN = np.nan
TESTS = ("anova", "tukey_hsd", "rm_anova", "paired_tukey", "friedman")


def seconds_of(grid):
    return report_of(table_of(seconds=grid)).measures["seconds"]


@pytest.fixture
def times():
    return np.random.default_rng(1).lognormal([1, 1.2, 1.5], [0.2, 0.4, 0.6], (25, 3)).round(1)


def test_repeated_measures_anova_agrees_with_statsmodels(times):
    theirs = AnovaRM(table_of(seconds=times), "seconds", "participant", ["style"]).fit().anova_table.iloc[0]
    ours = seconds_of(times).rm_anova
    assert [ours.f, ours.df1, ours.df2, ours.p_uncorrected] == pytest.approx(list(theirs), rel=1e-10, abs=0)
    assert ours.partial_eta_squared == pytest.approx(ours.f * 2 / (ours.f * 2 + 48))


def test_friedman_agrees_with_scipy(times):
    ours = seconds_of(times.round()).friedman
    assert (ours.chi2, ours.p) == pytest.approx(tuple(stats.friedmanchisquare(*times.round().T)))


def test_one_way_tests_agree_with_scipy_for_unequal_groups(times):
    times[:7, 1] = NAN
    groups = [column[~np.isnan(column)] for column in times.T]
    ours = seconds_of(times)
    assert (ours.anova.f, ours.anova.p) == pytest.approx(tuple(stats.f_oneway(*groups)))
    assert ours.anova.eta_squared == pytest.approx(ours.anova.f * 2 / (ours.anova.f * 2 + 65))
    theirs = stats.tukey_hsd(*groups).pvalue[np.triu_indices(3, 1)]
    assert [pair.p for pair in ours.tukey_hsd] == pytest.approx(theirs, abs=1e-10)


def test_two_participants_and_two_styles_give_the_paired_t_test():
    ours, theirs = seconds_of([[1, 2], [2, 5]]), stats.ttest_rel([1, 2], [2, 5])
    (pair,) = ours.paired_tukey
    assert [pair.p, ours.rm_anova.p] == pytest.approx([theirs.pvalue] * 2)
    assert (pair.ci_low, pair.ci_high) == pytest.approx(tuple(theirs.confidence_interval()))


def test_sphericity_is_corrected_with_fewer_participants_than_styles():
    grid = np.random.default_rng(2).integers(1, 9, (4, 7))
    centring = np.eye(7) - 1 / 7
    eigenvalues = np.linalg.eigvalsh(centring @ np.cov(grid.T) @ centring)
    assert seconds_of(grid).rm_anova.epsilon == pytest.approx(
        eigenvalues.sum() ** 2 / (6 * (eigenvalues**2).sum())
    )


def test_log_time_averages_the_logarithms_of_trials():
    table = rows_of("participant|style|seconds", "1|A|2", "1|A|8", "2|A|0", "2|A|4", "3|A|0")
    report = report_of(table)
    assert report.measures["log_seconds"].styles["A"].mean == pytest.approx(np.log(4))
    assert [report.measures[name].styles["A"].n for name in ("seconds", "log_seconds")] == [3, 2]
    assert report.notes == ["A time of 0 has no logarithm, so log time leaves out 2 of the trials."]


def test_averaged_trials_that_are_equal_tie_in_ranks():
    trials = ["1|A|0.1", "1|A|0.2", "1|B|0.15", "2|A|1", "2|B|2", "3|A|1", "3|B|2"]
    # Both participants who prefer a style prefer the same one. A broken tie would give 1/3.
    assert report_of(rows_of("participant|style|seconds", *trials)).measures["seconds"].friedman.chi2 == 2


@pytest.mark.parametrize("value", [3, 0.1, 123456.789])
def test_constant_answers_have_no_tests(value):
    measure = seconds_of(np.full((7, 3), value))
    assert set(measure.undefined) == {"anova", "tukey_hsd", "rm_anova", "friedman"}
    assert [(pair.difference, pair.p) for pair in measure.paired_tukey] == [(0, None)] * 3


def test_rounding_error_is_not_taken_for_variation():
    measure = seconds_of(np.add.outer([0.1, 0.7, 1.3, 1000.9], [0, 0.1, 0.3]))
    assert measure.undefined == {
        "rm_anova": "the differences between styles are the same for every participant"
    }
    assert [pair.p for pair in measure.paired_tukey] == [None] * 3


def test_a_millisecond_is_taken_for_variation():
    assert seconds_of([[1000, 1000.001], [2000, 2000.002], [3000, 3000.003]]).rm_anova.f == pytest.approx(12)


def test_one_constant_pair_leaves_the_other_pairs_defined():
    measure = seconds_of([[1, 2, 5], [2, 3, 1], [4, 5, 4]])
    constant, *others = measure.paired_tukey
    assert (constant.difference, constant.p, constant.dz, constant.ci_low) == (-1, None, None, None)
    assert constant.reason == "the difference between these two styles is the same for every participant"
    assert [pair.reason for pair in others] == [None, None]
    assert measure.undefined == {}


@pytest.mark.parametrize("grid", [[[1, 2, 3]], [[1], [2], [4]], [[NAN, NAN], [NAN, NAN]]])
def test_one_participant_one_style_or_an_empty_measure_has_no_tests(grid):
    measure = seconds_of(grid)
    assert [getattr(measure, test) for test in TESTS] == [None] * 5
    assert set(measure.undefined) == set(TESTS)


def test_a_style_nobody_answered_is_left_out_of_the_one_way_tests(times):
    with_gap = seconds_of(np.c_[times, np.full(len(times), NAN)])
    without = seconds_of(times)
    assert with_gap.anova.p == pytest.approx(without.anova.p)
    assert with_gap.tukey_hsd[0].p == pytest.approx(without.tukey_hsd[0].p)
    assert with_gap.tukey_hsd[2].reason == "nobody has a value for D"
    assert with_gap.undefined["rm_anova"] == "no participant has values for all the styles"


def false_positive_rates(spreads, studies, likert=False, participants=30):
    """Of studies in which no style differs, the share in which each test finds that one does."""
    random = np.random.default_rng(3)
    styles = [str(style) for style in range(len(spreads))]
    found = []
    for _ in range(studies):
        grid = (
            random.normal(size=(participants, 1)) + random.normal(size=(participants, len(spreads))) * spreads
        )
        grid = np.clip(np.round(grid + 3), 1, 5) if likert else grid
        anova = inference.rm_anova(grid)
        smallest = min(pair.p for pair in inference.paired_tukey(grid, styles) if pair.p is not None)
        found.append([anova.p, smallest, inference.friedman(grid).p, anova.p_uncorrected])
    rates = np.mean(np.array(found) < 0.05, axis=0).tolist()
    return dict(zip(("rm_anova", "tukey", "friedman", "uncorrected"), rates, strict=True))


# With 3,000 studies, a true 5% comes out within 0.012 of that: three standard errors.
@pytest.mark.parametrize("likert", [False, True])
def test_false_positives_stay_at_five_percent(likert):
    rates = false_positive_rates([1, 1, 1, 1], 3000, likert)
    assert [rates["uncorrected"], rates["tukey"], rates["friedman"]] == pytest.approx([0.05] * 3, abs=0.012)
    # Greenhouse–Geisser errs a little on the safe side where sphericity holds.
    assert 0.03 < rates["rm_anova"] <= rates["uncorrected"]


def test_false_positives_stay_at_five_percent_without_sphericity():
    rates = false_positive_rates([0.3, 0.3, 0.3, 3], 3000)
    assert rates["rm_anova"] == pytest.approx(0.05, abs=0.012)
    assert 0.025 < rates["tukey"] < 0.062
    assert rates["uncorrected"] > 0.08
