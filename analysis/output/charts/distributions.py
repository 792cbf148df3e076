"""How each style's times, rating differences and survey answers are spread."""

import math

from analysis.output import wording
from analysis.output.charts import parts
from analysis.output.charts.drawing import MARGIN, WIDTH, Box, Dot, Drawing, Label, Line
from analysis.output.formats import number, percent
from analysis.output.palette import INK, MUTED, WHITE, style_colours
from analysis.results import DIFFERENCES, Report

_RIGHT = WIDTH - MARGIN - 26  # Leaves a column for each style's median or mean.


def time_chart(report: Report) -> Drawing | None:
    time, measure = report.time, report.measures.get("seconds")
    if time is None or measure is None or not time.whiskers:
        return None
    medians = {style: measure.styles[style].median for style in report.styles if style in time.whiskers}
    drawing = Drawing(
        "Decision time",
        "Bars count participants. Under them, the dot is the median, the thick line the middle half, and the "
        f"thin line the 5th to 95th percentile. {wording.rests_on(measure.available)}",
        "Histograms of decision time. Medians: "
        + "; ".join(f"{style}, {number(median)} s" for style, median in medians.items()),
    )
    low, high = math.log(time.edges[0]), math.log(time.edges[-1])
    left = parts.name_column(report.styles)
    log_x = parts.scale(low, high, left, _RIGHT - 4)

    def x(seconds: float | None) -> float:
        return log_x(math.log(max(seconds or 0, time.edges[0])))

    top = parts.draw_column_title(drawing, "Median")
    tallest = max(max(counts) / sum(counts) for counts in time.counts.values() if any(counts))
    colours = style_colours(report.styles)
    for style, y in parts.style_rows(drawing, report.styles, 29).items():
        if style not in medians:
            parts.draw_remark(drawing, left, y, "No answers")
            continue
        row, counts, (fifth, last) = measure.styles[style], time.counts[style], time.whiskers[style]
        for start, end, count in zip(time.edges, time.edges[1:], counts, strict=False):
            if count:
                height = 16 * count / sum(counts) / tallest
                drawing.add(Box(x(start) + 0.2, x(end) - 0.2, y + 5 - height / 2, height, colours[style]))
        drawing.add(
            Line((x(fifth), y + 8.5), (x(last), y + 8.5), INK, 0.5),
            Line((x(row.q1), y + 8.5), (x(row.q3), y + 8.5), INK, 1.8),
            Dot(x(row.median), y + 8.5, INK, WHITE, 1.8),
            Label(WIDTH - MARGIN, y, number(row.median), "right"),
        )
    parts.draw_axis(drawing, log_x, parts.log_ticks(low, high), top, "Seconds, on a log scale")
    return drawing


def difference_chart(report: Report, key: str) -> Drawing | None:
    """`key` is "difference", or "absolute_difference" to fold the two signs together."""
    measure = report.measures.get(key)
    if measure is None or report.differences is None or not any(map(any, report.differences.values())):
        return None
    signed = key == "difference"
    steps = [step for step in DIFFERENCES if signed or step >= 0]
    shares = {
        style: [_share_at(step, counts, signed) for step in steps]
        for style in report.styles
        if any(counts := report.differences[style])
    }
    name = wording.measure_name(key)
    drawing = Drawing(
        f"{'Persuasiveness' if signed else 'Effectiveness'}, {name}",
        f"The percentage of each style's trials at each value. {wording.rests_on(measure.available)}",
        f"Histograms of {name}. Means: "
        + "; ".join(f"{style}, {number(measure.styles[style].mean)}" for style in shares),
    )
    left = parts.name_column(report.styles)
    x = parts.scale(steps[0] - 0.5, steps[-1] + 0.5, left, _RIGHT)
    top = parts.draw_column_title(drawing, "Mean")
    tallest = max(map(max, shares.values()))
    colours = style_colours(report.styles)
    for style, y in parts.style_rows(drawing, report.styles, 29).items():
        if style not in shares:
            parts.draw_remark(drawing, left, y, "No answers")
            continue
        for step, share in zip(steps, shares[style], strict=True):
            if share:
                height = 15 * share / tallest
                text = percent(share).removesuffix("%").replace(" ", "")
                drawing.add(
                    Box(x(step - 0.44), x(step + 0.44), y + 11 - height / 2, height, colours[style]),
                    Label(x(step), y + 6.8 - height, text, colour=MUTED, size=6.5),
                )
        drawing.add(
            Line((left, y + 11), (_RIGHT, y + 11), MUTED, 0.3),
            Label(WIDTH - MARGIN, y, number(measure.styles[style].mean), "right"),
        )
    title = f"{name}: above 0 is an overestimate" if signed else f"{name}: 0 is a perfect estimate"
    parts.draw_axis(drawing, x, [(step, number(step, 0)) for step in steps], top, title, grid=False)
    return drawing


def likert_chart(report: Report, aim: str) -> Drawing | None:
    shares = {
        style: [count / sum(counts) for count in counts]
        for style in report.styles
        if any(counts := report.likert[aim][style])
    }
    if not shares:
        return None
    measure = report.measures[aim]
    drawing = Drawing(
        wording.measure_title(aim),
        f"The percentage of answers at each grade, centred on Medium. {wording.rests_on(measure.available)}",
        f"Diverging bars of {wording.measure_name(aim)}. Good or very good: "
        + "; ".join(f"{style}, {percent(sum(row[3:]))}" for style, row in shares.items()),
    )
    starts = {style: -(row[0] + row[1] + row[2] / 2) for style, row in shares.items()}
    low, high = min(starts.values()), 1 + max(starts.values())
    left = parts.name_column(report.styles)
    x = parts.scale(low, high, left, _RIGHT)
    parts.draw_grade_legend(drawing)
    top = parts.draw_column_title(drawing, "Mean")
    for style, y in parts.style_rows(drawing, report.styles, 28).items():
        if style in shares:
            texts = [number(100 * share, 0) for share in shares[style]]
            parts.draw_grade_bar(drawing, x, y, starts[style], shares[style], texts)
            drawing.add(Label(WIDTH - MARGIN, y, number(measure.styles[style].mean), "right"))
        else:
            parts.draw_remark(drawing, left, y, "No answers")
    parts.draw_rule(drawing, x(0), top, MUTED)
    step = 0.25 if high - low < 1.4 else 0.5
    ticks = [(n * step, percent(abs(n * step))) for n in range(-4, 5) if low <= n * step <= high]
    parts.draw_axis(drawing, x, ticks, top, "Answers below and above the middle of the scale")
    return drawing


def _share_at(step: int, counts: list[int], signed: bool) -> float:
    pairs = zip(DIFFERENCES, counts, strict=True)
    return sum(count for value, count in pairs if (value if signed else abs(value)) == step) / sum(counts)
