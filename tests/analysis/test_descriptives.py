import numpy as np
import pytest

from analysis.results import Basis, LeftOut, Words
from tests.analysis.response_tables import report_of, rows_of, table_of

NAN = np.nan


def test_quartiles_interpolate():
    row = report_of(table_of(seconds=[[1], [2], [4], [9]])).measures["seconds"].styles["A"]
    assert (row.minimum, row.q1, row.median, row.q3, row.maximum) == (1, 1.75, 3, 5.25, 9)


def test_too_few_or_equal_values_keep_what_can_be_said():
    grid = [[NAN, 2, 0.1], [NAN, NAN, 0.1], [NAN, NAN, 0.1]]
    rows = report_of(table_of(seconds=grid)).measures["seconds"].styles.values()
    assert [(row.n, row.median, row.sd, row.ci_low, row.reason) for row in rows] == [
        (0, None, None, None, "nobody has a value for this style"),
        (1, 2, None, None, "only one participant has a value for this style"),
        (3, 0.1, 0, None, "every participant has the same value for this style"),
    ]


def test_each_participant_left_out_has_one_reason():
    rows = ["1|A|1", "1|B|2", "2|A|3", "3|A|5", "3|B|", "4|A|"]
    measure = report_of(rows_of("participant|style|trust", *rows)).measures["trust"]
    no_value = LeftOut(1, "they have no value for this measure")
    assert measure.available == Basis(3, [no_value])
    assert measure.complete.left_out == [
        no_value,
        LeftOut(1, "they have no trial of at least one style"),
        LeftOut(1, "their value is missing for at least one style"),
    ]
    assert (measure.styles["A"].mean, measure.complete_means) == (3, {"A": 1, "B": 2})


def test_differences_count_trials_and_round_halves_away_from_zero():
    rows = ["1|A|5|1", "1|A|3|3", "1|A|3|3.5", "2|A|2.3|1.8", "2|A|3|", "2|B||"]
    report = report_of(rows_of("participant|style|rating_explained|rating_detailed", *rows))
    assert report.differences == {"A": [0, 0, 0, 1, 1, 1, 0, 0, 1], "B": [0] * 9}


def test_the_time_histogram_holds_every_participant_on_shared_edges():
    time = report_of(table_of(seconds=[[0, 100, NAN], [1, 100, NAN], [2, NAN, NAN]])).time
    assert (time.edges[0], time.edges[-1]) == pytest.approx((1 / 1.05, 105))
    assert {style: {i: n for i, n in enumerate(bins) if n} for style, bins in time.counts.items()} == {
        "A": {0: 2, 3: 1},
        "B": {23: 2},
        "C": {},
    }
    assert time.whiskers == {"A": pytest.approx((0.1, 1.9)), "B": (100, 100)}


def test_words_are_counted_where_there_is_text():
    rows = ["1|A|1|Rated  4.5 on average.", "2|A|1|You may", "3|A|1|", "1|B|1| "]
    assert report_of(rows_of("participant|style|trust|explanation", *rows)).words == {"A": Words(2, 3, 2, 4)}
