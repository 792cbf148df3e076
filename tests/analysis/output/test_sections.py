import re

import msgspec
import pytest

from analysis.output.document import About, Table, flatten
from analysis.output.markup import plain
from analysis.output.sections import build_sections
from analysis.results import Report
from tests.analysis.output.reports import CASES, cells, findings, page, report, table
from tests.analysis.response_tables import reference_table, report_of, table_of


def test_the_papers_answers_show_its_table_3():
    assert [row[:3] for row in cells(table(report("paper"), "summary", "Table 3"))] == [
        ["Avg", "4.78", "0.30"],
        ["Content", "5.37", "−0.02"],
        ["Context-aware", "8.25", "−0.01"],
        ["Per", "5.17", "0.11"],
        ["Simi", "5.99", "−0.18"],
        ["Simu", "6.89", "0.10"],
    ]


def test_the_papers_answers_show_its_table_6_with_mean_grades():
    # The paper cuts off the fifth decimal, where we round.
    assert cells(table(report("paper"), "summary", "Table 6")) == [
        ["Avg", ".1054", ".1531", ".3980", ".2177", ".1259", "3.11", "6", "Medium"],
        ["Content", ".0544", ".1633", ".3197", ".3367", ".1259", "3.32", "3", "Good"],
        ["Context-aware", ".1939", ".1667", ".1531", ".2007", ".2857", "3.22", "5", "Very good (split)"],
        ["Per", ".0748", ".1599", ".3299", ".3197", ".1156", "3.24", "4", "Medium"],
        ["Simi", ".0442", ".1293", ".2143", ".4218", ".1905", "3.59", "1", "Good"],
        ["Simu", ".0714", ".1293", ".3027", ".3537", ".1429", "3.37", "2", "Good"],
    ]


@pytest.mark.parametrize(("case", "style"), [("paper", "Context-aware"), ("two-styles", "Avg")])
def test_table_5_is_for_context_aware_or_else_the_first_style(case, style):
    caption = table(report(case), "summary", "Table 5").caption
    assert caption == f"Spearman correlations for {style} (the paper's Table 5)"


def test_the_repeated_measures_tests_lead_with_corrected_degrees_of_freedom():
    assert cells(table(report("paper"), "behaviour", "Decision time: do the styles differ?")) == [
        ["Repeated-measures ANOVA", "< .001", "F = 26.87", "4.12, 601.75", "η²G = .095", "147"],
        ["The same, on log time", "< .001", "F = 29.00", "4.75, 693.12", "η²G = .098", "147"],
        ["Friedman test", "< .001", "χ² = 107.52", "5", "W = .146", "147"],
        ["The paper's one-way ANOVA", "< .001", "F = 18.32", "5, 876", "η² = .095", "147"],
    ]


def test_the_summary_names_the_pairs_that_each_tukey_test_separates():
    paired, separate = (cells(table(report("paper"), "summary", name)) for name in ("paired Tukey", "HSD"))
    assert [row[-1] for row in paired[2:4]] == ["Avg > Simi", "No pair"]
    assert [row[-1] for row in separate[2:4]] == ["Avg > Content, Simi", "No pair"]


def test_a_difference_in_log_time_is_shown_as_a_ratio():
    twice_as_slow = report_of(table_of(seconds=[[4, 1], [3, 3], [4, 2]]))
    (row,) = cells(table(twice_as_slow, "behaviour", "Log decision time: paired"))
    assert row[:2] == ["A ÷ B", "2.00"]


def test_no_significance_is_not_reported_as_no_difference():
    found = findings(report("paper"))
    assert found["Effectiveness"].startswith(
        "There is no clear evidence that the styles differ in how well they let people judge an item "
        "(p = .259)."
    )
    assert "does not show that the styles are alike" in found["Read with care"]
    assert "Each of 10 measures is tested" in found["Read with care"]


def test_split_opinion_is_pointed_out():
    assert findings(report("paper"))["Split opinion"].startswith(
        "Opinion on Context-aware is split: 36% of answers are below Medium and 49% above."
    )
    assert "Split opinion" not in findings(report("constant"))


def test_the_slowest_style_is_flagged_when_it_is_also_the_longest():
    answers = table_of(seconds=[[2, 5], [3, 7], [2, 9]]).assign(
        explanation=["Short", "Rather a lot longer"] * 3
    )
    timed = report_of(answers)
    assert "B also has the longest explanations (4 words on average)" in findings(timed)["Decision time"]
    assert [row[-1] for row in cells(table(timed, "behaviour", "Decision time by style"))] == ["1.0", "4.0"]


def test_ties_show_as_ties():
    alone = report("one participant")
    rows = cells(table(alone, "fuzzy", "Overall evaluation"))
    assert [row[7] for row in rows] == ["1 (tie)", "5", "6", "3", "1 (tie)", "4"]
    assert rows[1][8] == "Poor and Medium (tie)"
    assert findings(alone)["Overall"].startswith("Avg and Simi tie for the highest mean grade")


def test_a_table_says_who_is_left_out_and_why():
    gap = report_of(table_of(trust=[[1, 2], [2, 5], [3, 3], [4, None]]))
    assert "Based on 3 participants; 1 left out, because their value is missing for at least one style." in (
        table(gap, "survey", "paired Tukey").note
    )
    assert "Based on 4 participants." in table(gap, "survey", "Tukey HSD").note
    assert "A mean rests on 3 to 4 of them" in table(gap, "summary", "Table 4").note


def test_an_undefined_statistic_affects_only_its_own_row():
    rows = {row[0]: row[1:] for row in cells(table(report("blank columns"), "summary", "paired Tukey"))}
    reason = report("blank columns").measures["trust"].undefined["rm_anova"]
    assert rows["Perceived trust"] == [f"Not defined, because {reason}."]
    assert rows["Perceived efficiency"][:2] == [".024", "2.72"]


def test_edited_weights_and_the_operator_are_shown():
    weighted = report_of(
        reference_table("two-styles"), weights={"trust": 3, "efficiency": 1}, operator="max_min"
    )
    note = table(weighted, "summary", "Table 6").note
    assert "Max–min, with weights .250 for efficiency" in note
    assert ".750 for trust" in note


@pytest.mark.parametrize("case", CASES)
def test_any_report_has_seven_sections_that_account_for_every_table(case):
    sections = build_sections(report(case), About())
    assert " ".join(s.key for s in sections) == "summary behaviour survey correlations fuzzy drivers methods"
    for section in sections:
        text = page(section).get_text(" ")
        assert not re.findall(r"\b(?:nan|inf|None)\b|−0?\.0+\b|[\ufdd0-\ufdd2]|too few answers", text)
        for block in flatten(section.blocks):
            if isinstance(block, Table):
                assert re.search("participant|Not defined, because", plain(block.note))


def test_a_stored_report_reads_the_same_after_its_keys_are_reordered():
    stored = msgspec.json.decode(msgspec.json.encode(report("dropouts"), order="sorted"), type=Report)
    assert build_sections(stored, About()) == build_sections(report("dropouts"), About())
