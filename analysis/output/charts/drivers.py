"""The fuzzy sets and the tree behind "What drives satisfaction"."""

from itertools import pairwise

from analysis.multicriteria.results import TERMS, Drivers, FuzzySets
from analysis.output.charts import parts
from analysis.output.charts.drawing import MARGIN, SMALL, WIDTH, Band, Box, Drawing, Label, Line
from analysis.output.formats import counted, listed, percent
from analysis.output.palette import DIVERGING, LINE, MUTED
from analysis.output.wording import capitalised
from analysis.results import Report

# Each term's line, and the tint of its footprint.
_COLOURS = ((DIVERGING[0], DIVERGING[1]), (MUTED, "#c9ccd3"), (DIVERGING[4], DIVERGING[3]))
_INDENT = 10


def sets_chart(report: Report) -> Drawing | None:
    drivers = _drivers(report)
    if drivers is None:
        return None
    aims = [aim for aim in report.aims if aim in drivers.sets]
    drawing = Drawing(
        "Exploratory: Low, Medium and High",
        "How far each answer counts as Low, Medium or High, from 0 to 1. Each band is the footprint of "
        f"uncertainty. Based on {counted(drivers.participants, 'participant')}.",
        f"Membership functions of {listed(aims)}. Low peaks at 1, Medium at 3 and High at 5.",
    )
    x = parts.scale(1, 5, parts.name_column(aims), WIDTH - MARGIN - 10)
    y = drawing.next_row(10)
    for peak, term, (colour, _) in zip((1, 3, 5), TERMS, _COLOURS, strict=True):
        drawing.add(Label(x(peak), y, term, colour=colour, size=SMALL, bold=True))
    top = drawing.bottom
    for aim in aims:
        y = drawing.next_row(42)
        drawing.add(Label(MARGIN, y, aim.capitalize(), "left"), Box(x(1), x(5), y + 16, 0.5, LINE))
        _draw_sets(drawing, drivers.sets[aim], x, parts.scale(0, 1, y + 16, y - 16))
    parts.draw_axis(drawing, x, [(answer, str(answer)) for answer in range(1, 6)], top, "Answer")
    return drawing


def tree_chart(report: Report) -> Drawing | None:
    drivers = _drivers(report)
    if drivers is None:
        return None
    names = [capitalised(" is ".join(b.conditions[-1])) if b.conditions else "All" for b in drivers.branches]
    drawing = Drawing(
        "Exploratory: satisfaction along the tree",
        "The tree's top two levels. A bar divides a branch's answers by satisfaction. Branches overlap, "
        "so their shares of all answers can add up to more than their parent's. "
        f"Based on {counted(drivers.participants, 'participant')}.",
        "A tree with stacked bars of satisfaction. Good or very good: "
        + "; ".join(
            f"{n}, {percent(sum(b.shares[3:]))}" for n, b in zip(names, drivers.branches, strict=True)
        ),
    )
    parts.draw_grade_legend(drawing)
    parts.draw_column_title(drawing, "Share")
    x = parts.scale(0, 1, 128, WIDTH - MARGIN - 26)
    trail: list[float] = []
    for name, branch in zip(names, drivers.branches, strict=True):
        depth, y = len(branch.conditions), drawing.next_row(20)
        left = MARGIN + _INDENT * depth
        trail[depth:] = [y]
        if depth:
            corner = (left - _INDENT + 3, y)
            drawing.add(
                Line((corner[0], trail[depth - 1] + 6), corner, MUTED), Line(corner, (left - 2, y), MUTED)
            )
        drawing.add(
            Label(left, y, name, "left", size=SMALL, bold=depth < 2),
            Label(WIDTH - MARGIN, y, percent(branch.support), "right", size=SMALL),
        )
        parts.draw_grade_bar(drawing, x, y, 0, branch.shares, [*map(percent, branch.shares)])
    return drawing


def _drivers(report: Report) -> Drivers | None:
    return report.exploratory.drivers if report.exploratory else None


def _draw_sets(drawing: Drawing, sets: FuzzySets, x: parts.Scale, y: parts.Scale) -> None:
    for lower, upper, (colour, tint) in zip(sets.lower, sets.upper, _COLOURS, strict=True):
        points = [
            (x(level), y(low), y(high)) for level, low, high in zip(sets.levels, lower, upper, strict=True)
        ]
        for (left, *start), (right, *end) in pairwise(points):
            if start[1] == end[1] == y(0):
                continue
            drawing.add(
                Band(left, right, (start[0], start[1]), (end[0], end[1]), tint),
                *(Line((left, a), (right, b), colour) for a, b in zip(start, end, strict=True)),
            )
