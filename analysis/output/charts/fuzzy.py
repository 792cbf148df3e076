"""The fuzzy evaluation's memberships, and the mean grades with their intervals."""

from analysis.output import wording
from analysis.output.charts import parts
from analysis.output.charts.drawing import MARGIN, WIDTH, Dot, Drawing, Label, Line
from analysis.output.formats import bounded, interval, number
from analysis.output.palette import style_colours
from analysis.results import Report

_RIGHT = WIDTH - MARGIN - 28


def membership_chart(report: Report) -> Drawing | None:
    results = wording.evaluations(report)
    if not results:
        return None
    drawing = Drawing(
        "Fuzzy evaluation: memberships",
        f"Each style's membership of the five grades, and its mean grade. {wording.fuzzy_basis(report)}",
        "Stacked bars of each style's memberships. Mean grades: "
        + "; ".join(f"{style}, {number(result.score)}" for style, result in results.items()),
    )
    left = parts.name_column(report.styles)
    x = parts.scale(0, 1, left, _RIGHT)
    parts.draw_grade_legend(drawing)
    top = parts.draw_column_title(drawing, "Mean")
    for style, y in parts.style_rows(drawing, report.styles, 26).items():
        if result := results.get(style):
            parts.draw_grade_bar(drawing, x, y, 0, result.membership, [*map(bounded, result.membership)])
            drawing.add(Label(WIDTH - MARGIN, y, number(result.score), "right"))
        else:
            parts.draw_remark(drawing, left, y, "Not defined")
    ticks = [(0, "0"), (0.25, ".25"), (0.5, ".50"), (0.75, ".75"), (1, "1")]
    parts.draw_axis(drawing, x, ticks, top, "Membership")
    return drawing


def mean_grade_chart(report: Report) -> Drawing | None:
    results = wording.evaluations(report)
    ranges = {
        style: (result.bootstrap.score_low, result.bootstrap.score_high)
        for style, result in results.items()
        if result.bootstrap
    }
    if not ranges:
        return None
    drawing = Drawing(
        "Fuzzy evaluation: mean grades",
        f"Mean grades from 1 to 5, with 95% bootstrap intervals. {wording.fuzzy_basis(report)}",
        "Interval plot of mean grades: " + "; ".join(f"{s}, {interval(*ends)}" for s, ends in ranges.items()),
    )
    values = [value for style, ends in ranges.items() for value in (*ends, results[style].score)]
    low, high = max(min(values) - 0.15, 1), min(max(values) + 0.15, 5)
    left = parts.name_column(report.styles)
    x = parts.scale(low, high, left + 4, _RIGHT)
    colours = style_colours(report.styles)
    top = parts.draw_column_title(drawing, "Mean")
    for style, y in parts.style_rows(drawing, report.styles, 28).items():
        if style in ranges:
            start, end = ranges[style]
            drawing.add(
                Line((x(start), y), (x(end), y), colours[style], 1.6),
                Dot(x(results[style].score), y, colours[style], colours[style], 3),
                Label(WIDTH - MARGIN, y, number(results[style].score), "right"),
            )
        else:
            parts.draw_remark(drawing, left, y, "Not defined")
    parts.draw_axis(drawing, x, parts.even_ticks(low, high), top, "Mean grade, where 3 is Medium")
    return drawing
