"""The interval plot of paired Tukey contrasts."""

from analysis.output import wording
from analysis.output.charts import parts
from analysis.output.charts.drawing import MARGIN, SMALL, WIDTH, Dot, Drawing, Label, Line, text_width
from analysis.output.formats import counted, significant
from analysis.output.palette import INK, MUTED, WHITE, style_colours
from analysis.results import Report

_MOST_PAIRS = 120  # Sixteen styles. More would not fit on any page.
_NAME_ROOM = 58.0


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
    second = MARGIN + 14 + max(text_width(names[pair.a], SMALL) for pair in contrasts)
    left = second + 16 + max(text_width(names[pair.b], SMALL) for pair in contrasts)
    values = [0, *ends, *(pair.difference or 0 for pair in contrasts)]
    low, high = min(values), max(values)
    x = parts.scale(low, high, left, WIDTH - MARGIN - 6)
    top = drawing.bottom
    for pair in contrasts:
        y = drawing.next_row(11.5 if len(contrasts) > 3 else 18)
        drawing.add(Label(second - 4.5, y, "÷" if as_ratio else "−", colour=MUTED, size=SMALL))
        for style, start in ((pair.a, MARGIN), (pair.b, second + 1)):
            drawing.add(
                Dot(start + 2, y, colours[style], colours[style], 1.7),
                Label(start + 6, y, names[style], "left", size=SMALL, room=text_width(names[style], SMALL)),
            )
        colour, fill = (INK, INK) if significant(pair.p) else (MUTED, WHITE)
        if pair.difference is not None and pair.ci_low is not None and pair.ci_high is not None:
            drawing.add(
                Line((x(pair.ci_low), y), (x(pair.ci_high), y), colour, 1.2 if fill == INK else 0.7),
                Dot(x(pair.difference), y, colour, fill, 2),
            )
        else:
            parts.draw_remark(drawing, left, y, "Not defined")
    parts.draw_zero(drawing, x(0), top)
    ticks = parts.log_ticks(low, high) if as_ratio else parts.even_ticks(low, high)
    unit = "seconds" if key == "seconds" else "scale points"
    parts.draw_axis(drawing, x, ticks, top, "Ratio of times" if as_ratio else f"Difference, in {unit}")
    return drawing
