import msgspec
import numpy as np
import pytest

from analysis.output.document import About
from analysis.output.files import file_names, render_file
from analysis.output.text import summary_text
from analysis.responses import validate
from analysis.results import Excluded
from tests.analysis.response_tables import random_table, report_of, rows_of


def marked(*marks):
    """A participant for each mark."""
    table = rows_of("participant|style|trust", *(f"p{n}|A|3" for n in range(len(marks))))
    return validate(table.assign(excluded=marks))


def test_the_report_is_that_of_the_table_without_them():
    table = random_table(1, participants=12, styles=3)
    marks = np.where((table["participant"] == "p4") & (table["style"] == "B"), "asleep", "")

    report = report_of(table.assign(excluded=marks))

    assert report.excluded == [Excluded(1, "asleep")]
    assert msgspec.structs.replace(report, excluded=[]) == report_of(table[table["participant"] != "p4"])


@pytest.mark.parametrize(
    ("kept", "out"),
    [
        ("", "x"),
        ("0", "1"),
        (0, 1),
        (np.nan, 1.0),
        (False, True),
        ("FALSE", "TRUE"),
        ("no", " Yes"),
        ("NA", "1"),
    ],
)
def test_a_flag_excludes_without_a_reason(kept, out):
    responses = marked(kept, out, out)

    assert (responses.participants, responses.excluded) == (["p0"], [Excluded(2, "no reason given")])


def test_someone_with_several_reasons_counts_once_and_their_values_are_not_checked():
    table = rows_of("participant|style|trust|excluded", "a|A|9|slow", "a|B|3|bot", "a|C|3|1", "b|A|3|")
    responses = validate(table)

    assert (responses.styles, responses.excluded) == (["A"], [Excluded(1, "bot; slow")])


def test_reasons_are_bounded_in_number_and_length():
    groups = marked("z" * 999, "z" * 999, *(f"reason {n:02}" for n in range(30))).excluded

    assert groups[:2] == [Excluded(2, "z" * 200 + "…"), Excluded(1, "reason 00")]
    assert groups[9:] == [Excluded(22, "other reasons")]


def test_the_summary_and_the_methods_count_them():
    table = random_table(1, participants=6, styles=2)
    reasons = {"p0": "too fast", "p1": "<b>bot", "p2": "too fast"}
    report = report_of(table.assign(excluded=table["participant"].map(reasons)))
    sentence = "We excluded 3 participants before any analysis: too fast (2), <b>bot (1)."

    assert sentence in " ".join(summary_text(report, About()).split())
    assert sentence in render_file("methods.txt", report, About()).decode()


def test_with_everyone_excluded_the_report_says_so():
    report = report_of(random_table(1, participants=2, styles=2).assign(excluded="pilot"))
    files = {name: render_file(name, report, About()) for name in file_names(report)}

    assert (report.participants, report.trials) == (0, 0)
    assert (
        b"We excluded 2 participants before any analysis: pilot (2). Nobody is left" in files["report.html"]
    )


@pytest.mark.parametrize("blank", ["NA", "NaN", "nan", "n/a"])
def test_what_programs_write_for_a_blank_is_missing(blank):
    responses = validate(rows_of("participant|style|seconds", f"a|A|{blank}", "a|A|4"))

    assert responses.cells["seconds"].tolist() == [[4]]
