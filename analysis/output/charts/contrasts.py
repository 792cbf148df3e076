"""The interval plot of paired Tukey contrasts."""

from analysis.output import wording
from analysis.output.charts import parts
from analysis.output.charts.drawing import MARGIN, SMALL, WIDTH, Dot, Drawing, Label, Line, text_width
from analysis.output.formats import counted, significant
from analysis.output.palette import INK, MUTED, WHITE, style_colours
from analysis.results import Report

_MOST_PAIRS = 120  # Sixteen styles. More would not fit on any page.
_NAME_ROOM = 84.0
_INDENT = MARGIN + 16


def contrast_chart(report: Report, key: str) -> Drawing | None:
    measure = report.measures[key]
    contrasts = measure.paired_tukey or []
    ends = [end for pair in contrasts for end in (pair.ci_low, pair.ci_high) if end is not None]
    if not ends or len(contrasts) > _MOST_PAIRS:
        return None
    as_ratio = key == "log_seconds"
    separated = sum(significant(pair.p) for pair in contrasts)
    drawing = Drawing(
        f"{wording.measure_title(key)}: pairs",
        "Paired Tukey contrasts with simultaneous 95% intervals. A filled dot marks an interval that "
        f"excludes {1 if as_ratio else 0}. {wording.rests_on(measure.complete)}",
        f"Interval plot of the differences between styles in {wording.measure_name(key)}. "
        f"Significant: {separated} of {counted(len(contrasts), 'pair')}.",
    )
    names, colours = parts.short_names(report.styles, _NAME_ROOM), style_colours(report.styles)
    left = _INDENT + 14 + max(text_width(names[pair.b], SMALL) for pair in contrasts)
    values = [0, *ends, *(pair.difference or 0 for pair in contrasts)]
    low, high = min(values), max(values)
    x = parts.scale(low, high, left, WIDTH - MARGIN - 6)
    top = drawing.bottom

    def draw_name(style: str, start: float, y: float, bold: bool) -> None:
        drawing.add(
            Dot(start + 2.5, y, colours[style], colours[style], 2),
            Label(start + 8, y, names[style], "left", size=SMALL, bold=bold, room=_NAME_ROOM),
        )

    for index, pair in enumerate(contrasts):
        # Naming the first style once, over its pairs, leaves most of the width to the intervals.
        if index == 0 or pair.a != contrasts[index - 1].a:
            draw_name(pair.a, MARGIN, drawing.next_row(12.5) + 1.5, bold=True)
        y = drawing.next_row(9.5)
        drawing.add(Label(_INDENT - 5, y, "÷" if as_ratio else "−", colour=MUTED, size=SMALL))
        draw_name(pair.b, _INDENT, y, bold=False)
        colour, fill = (INK, INK) if significant(pair.p) else (MUTED, WHITE)
        if pair.difference is not None and pair.ci_low is not None and pair.ci_high is not None:
            drawing.add(
                Line((x(pair.ci_low), y), (x(pair.ci_high), y), colour, 1.2 if fill == INK else 0.7),
                Dot(x(pair.difference), y, colour, fill, 2),
            )
        else:
            parts.draw_remark(drawing, left, y, "Not defined")
    drawing.next_row(3)
    parts.draw_rule(drawing, x(0), top, MUTED)
    ticks = parts.log_ticks(low, high) if as_ratio else parts.even_ticks(low, high)
    unit = "seconds" if key == "seconds" else "scale points"
    parts.draw_axis(drawing, x, ticks, top, "Ratio of times" if as_ratio else f"Difference, in {unit}")
    return drawing
