"""The behaviour and survey sections, which treat each of their measures alike."""

from analysis.output.charts.catalogue import contrasts_name, distribution_name, figures
from analysis.output.document import About, Block, Folded, Group, Heading, Paragraph, Section
from analysis.output.sections.measure_tables import (
    answers_table,
    contrasts_table,
    descriptives_table,
    tests_table,
)
from analysis.output.wording import DIFFERENCE, measure_title, not_defined
from analysis.results import Report

_WHICH_TESTS = (
    "Each participant sees every style, so the repeated-measures tests lead. The paper's one-way ANOVA and "
    "Tukey HSD treat the styles as separate groups, and are given for comparison."
)
_BEHAVIOUR = {
    "seconds": (
        "Efficiency: decision time",
        "The time taken to rate an item from its explanation alone. Times are skewed, so trust the medians "
        "and the test on log time. They include reading, so a longer sentence takes longer.",
    ),
    "difference": (
        f"Persuasiveness: {DIFFERENCE}",
        "The rating from the explanation alone, minus the rating after seeing the item's details. Above 0, "
        "the explanation oversold the item. Opposite errors cancel, so a mean of 0 does not show accuracy.",
    ),
    "absolute_difference": (
        f"Effectiveness: |{DIFFERENCE}|",
        "The size of that gap, whatever its direction. The closer to 0, the better the explanation let "
        "people judge the item.",
    ),
}


def behaviour_section(report: Report, about: About) -> Section:
    blocks: list[Block] = [Paragraph(f"What participants did. {_WHICH_TESTS}")]
    for key, (title, meaning) in _BEHAVIOUR.items():
        blocks.append(Heading(title))
        if key not in report.measures:
            reason = report.undefined.get("time" if key == "seconds" else "differences")
            blocks.append(Paragraph(not_defined(reason)))
            continue
        blocks += [Paragraph(meaning), *_overview(report, about, key), descriptives_table(report, key)]
        blocks.append(Folded("Every pair of styles", [_pairs(report, key)]))
        if key == "seconds" and "log_seconds" in report.measures:
            chart = figures(report, about, contrasts_name("log_seconds"))
            blocks.append(Folded("Every pair, as a ratio of times", [_pairs(report, "log_seconds"), *chart]))
    return Section("behaviour", "Behaviour", blocks)


def survey_section(report: Report, about: About) -> Section:
    introduction = (
        f"What participants said of each style, from 1 (very poor) to 5 (very good). {_WHICH_TESTS}"
    )
    blocks: list[Block] = [
        Paragraph(introduction if report.aims else not_defined("the table has no survey answers"))
    ]
    for aim in report.aims:
        blocks += [
            Heading(measure_title(aim)),
            *_overview(report, about, aim),
            Folded("Means and counts", [descriptives_table(report, aim), answers_table(report, aim)]),
            Folded("Every pair of styles", [_pairs(report, aim)]),
        ]
    return Section("survey", "Survey", blocks)


def _overview(report: Report, about: About, key: str) -> list[Block]:
    return [
        tests_table(report, key),
        Group(figures(report, about, distribution_name(key), contrasts_name(key))),
    ]


def _pairs(report: Report, key: str) -> Group:
    return Group([contrasts_table(report, key, paired) for paired in (True, False)])
