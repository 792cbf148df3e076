"""What drives satisfaction: rules and segments, or why there are none."""

from collections.abc import Sequence

from analysis.multicriteria.results import FUZZY_TREE, Drivers, Preferences, Rule, SegmentQuality
from analysis.output.charts.catalogue import figures
from analysis.output.document import About, Block, Findings, Group, Heading, Paragraph, Section, Table
from analysis.output.formats import bounded, counted, listed, number, percent
from analysis.output.sections.cells import style_cells
from analysis.output.wording import sentences
from analysis.results import Report

_TITLE = "What drives satisfaction"
_MODELS = {
    FUZZY_TREE: "The fuzzy tree",
    "linear_rounded": "A linear model",
    "criteria_mean": "The mean of the other aims",
    "median": "Always the median",
}


def drivers_section(report: Report, about: About) -> Section:
    found = report.exploratory
    if found is None:
        reason = report.undefined.get("exploratory", "this report was made without it")
        return Section("drivers", _TITLE, [_nothing("exploratory results", reason)])
    blocks: list[Block] = [
        Paragraph(
            "Exploratory: these patterns suggest what to test in another study. They show what goes "
            "together, not what causes what: some people simply answer every question generously."
        ),
        Heading("Satisfaction from the other aims"),
        *(
            _drivers(report, about, found.drivers)
            if found.drivers
            else [_nothing("rules", found.undefined["drivers"])]
        ),
        Heading("Segments of participants"),
        *(
            _segments(report, found.preferences)
            if found.preferences
            else [_nothing("segments", found.undefined["preferences"])]
        ),
    ]
    return Section("drivers", _TITLE, blocks)


def rules_table(rules: Sequence[Rule], subject: str, note: str) -> Table:
    caption = "The strongest rules"
    if not rules:
        return Table(caption, [], [], f"No single rule stands out from chance. {note}")
    rows = [
        [
            rule.sentence(subject),
            f"{bounded(rule.confidence)} [{', '.join(map(bounded, rule.interval))}]",
            percent(rule.support),
            bounded(rule.base_rate),
        ]
        for rule in rules
    ]
    legend = (
        "Support is the share of answers that a rule covers, and confidence how often it holds for them, "
        "against the base rate for all answers. The interval is how far the fuzziness of Low, Medium and "
        "High can move the confidence. It leaves out sampling error."
    )
    return Table(caption, ["Rule", "Confidence", "Support", "Base rate"], rows, f"{legend} {note}")


def quality_sentence(quality: SegmentQuality) -> str:
    return (
        f"HDBSCAN found {counted(quality.dense_groups, 'dense group')}, and k-means made "
        f"{counted(quality.segments, 'segment')}: silhouette {bounded(quality.silhouette)}, "
        f"Xie–Beni {number(quality.xie_beni)}, stability {bounded(quality.stability)}."
    )


def _nothing(what: str, reason: str) -> Paragraph:
    return Paragraph(f"There are no {what} to show, because {reason}.")


def _basis(result: Drivers | Preferences) -> str:
    sampled = (
        f", a seeded random sample of {result.eligible:,}" if result.eligible > result.participants else ""
    )
    # A table may be copied out of its section, so each says what it is.
    return f"Exploratory. Based on {counted(result.participants, 'participant')}{sampled}."


def _drivers(report: Report, about: About, drivers: Drivers) -> list[Block]:
    ours = drivers.mae[FUZZY_TREE]
    better = [
        name.lower() for model, name in _MODELS.items() if round(drivers.mae[model], 2) < round(ours, 2)
    ]
    aims = sorted(drivers.importance, key=lambda aim: (-drivers.importance[aim], aim))
    leading = [aim for aim in aims if drivers.importance[aim] > drivers.importance[aims[0]] / 2]
    basis = _basis(drivers)
    return [
        Paragraph(
            sentences(
                "For participants it had not seen, a fuzzy decision tree predicted satisfaction with a mean "
                f"error of {number(ours)} grades, against {number(drivers.mae['median'])} for the median.",
                f"It leans most on {listed(leading)}." if leading else "",
                f"It loses to {listed(better)}." if better else "",
            )
        ),
        rules_table(
            drivers.rules, "satisfaction", f"Low satisfaction is 1 or 2, and High is 4 or 5. {basis}"
        ),
        Group(
            [
                Table(
                    "How much the tree leans on each aim",
                    ["Aim", "Added error"],
                    [[aim.capitalize(), number(drivers.importance[aim])] for aim in aims],
                    "The rise in mean error when that aim's answers are shuffled. Aims that go together can "
                    f"stand in for each other. {basis}",
                ),
                Table(
                    "Predicting satisfaction",
                    ["Model", "Mean error"],
                    [[name, number(drivers.mae[model])] for model, name in _MODELS.items()],
                    f"Mean absolute error in grades, over {drivers.folds} folds by participant. {basis}",
                ),
            ]
        ),
        Group(figures(report, about, "drivers-tree", "drivers-memberships")),
    ]


def _segments(report: Report, result: Preferences) -> list[Block]:
    segments = result.segments
    places = [str(place) for place in range(1, len(segments) + 1)]
    rows = [
        [cell, *(number(segment.satisfaction[style]) for segment in segments)]
        for style, cell in style_cells(report).items()
    ]
    tastes = [
        f"{counted(segment.participants, 'participant')}, who prefer "
        f"{listed(segment.preferred) or 'no style in particular'}."
        for segment in segments
    ]
    means = Table(
        "Mean satisfaction in each segment",
        ["Style", *places],
        rows,
        sentences(
            "The segments were made from these same answers, so they overstate the differences, and tastes "
            "may vary by degrees.",
            quality_sentence(result.quality),
            _basis(result),
        ),
    )
    return [Findings([(f"Segment {n}", taste) for n, taste in zip(places, tastes, strict=True)]), means]
