"""Pieces that charts share: scales, axes, the column of style names, and the legend of grades."""

import math
from collections.abc import Callable, Iterable, Sequence

from analysis.output.charts.drawing import (
    LEADING,
    MARGIN,
    SMALL,
    WIDTH,
    Box,
    Dot,
    Drawing,
    Label,
    shortened,
    text_width,
    wrapped,
)
from analysis.output.formats import number
from analysis.output.markup import plain
from analysis.output.palette import DIVERGING, LINE, MUTED, style_colours, text_colour_on
from analysis.settings import GRADES

Scale = Callable[[float], float]
Ticks = Sequence[tuple[float, str]]

_NAME_ROOM = 72.0
_NAME_LEFT = MARGIN + 8


def scale(low: float, high: float, left: float, right: float) -> Scale:
    if high <= low:
        return lambda value: (left + right) / 2
    return lambda value: left + (value - low) / (high - low) * (right - left)


def even_ticks(low: float, high: float) -> Ticks:
    """At most six round values between the two."""
    power = math.floor(math.log10((high - low) / 6))
    step = next(s for factor in (1, 2, 5, 10) if (s := factor * 10.0**power) > (high - low) / 6)
    places = min(max(-math.floor(math.log10(step) + 1e-9), 0), 12)
    steps = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(n * step, number(n * step, places) if n else "0") for n in steps]


def log_ticks(low: float, high: float) -> Ticks:
    """Round values between two natural logarithms, each at its own logarithm."""
    if high - low < 0.9:
        return [(math.log(v), text) for v, text in even_ticks(math.exp(low), math.exp(high)) if v > 0]
    powers = range(math.floor(low / math.log(10)), math.ceil(high / math.log(10)) + 1)
    factors = (1, 1.5, 2, 3, 5, 7) if high - low < 2.4 else (1, 2, 5) if high - low < 5.5 else (1,)
    values = [v for power in powers for f in factors if low <= math.log(v := f * 10.0**power) <= high]
    return [(math.log(value), f"{value:g}") for value in values[:: math.ceil(len(values) / 7)]]


def draw_axis(drawing: Drawing, x: Scale, ticks: Ticks, top: float, title: str, grid: bool = True) -> None:
    """An axis under the rows drawn so far, with grid lines that reach up to `top`."""
    for value, _ in ticks if grid else ():
        draw_rule(drawing, x(value), top, LINE)
    y = drawing.next_row(13)
    for value, text in ticks:
        drawing.add(Label(x(value), y, text, colour=MUTED, size=SMALL))
    drawing.add(Label(WIDTH - MARGIN, drawing.next_row(11), plain(title), "right", MUTED, SMALL))


def draw_rule(drawing: Drawing, x: float, top: float, colour: str) -> None:
    """An upright line across the rows, under everything drawn so far."""
    height = drawing.bottom - top
    drawing.shapes.insert(0, Box(x - 0.25, x + 0.25, top + height / 2, height, colour))


def name_column(styles: Iterable[str]) -> float:
    """Where the plot can start, to the right of the styles' names."""
    return _NAME_LEFT + min(max(text_width(plain(style)) for style in styles), _NAME_ROOM) + 6


def style_rows(drawing: Drawing, styles: Sequence[str], height: float) -> dict[str, float]:
    """Adds a named row for each style, and returns their middles."""
    colours = style_colours(styles)
    rows = {}
    for style in styles:
        lines = wrapped(plain(style), _NAME_ROOM)
        if len(lines) > 3:
            lines[2:] = ["…" + wrapped(plain(style)[::-1], _NAME_ROOM - 8)[0][::-1]]
        y = rows[style] = drawing.next_row(max(height, LEADING * len(lines) + 7))
        drawing.add(Dot(MARGIN + 2.5, y, colours[style], colours[style]))
        for index, line in enumerate(lines):
            line_y = y + LEADING * (index - (len(lines) - 1) / 2)
            drawing.add(Label(_NAME_LEFT, line_y, line, "left", room=_NAME_ROOM))
    return rows


def short_names(styles: Sequence[str], room: float) -> dict[str, str]:
    """Names that fit on one line. Those that the cut would make alike are numbered."""
    names = [shortened(plain(style), room, SMALL) for style in styles]
    return {
        style: name if names.count(name) == 1 else f"{shortened(name, room - 20, SMALL)} ({index})"
        for index, (style, name) in enumerate(zip(styles, names, strict=True), start=1)
    }


def draw_remark(drawing: Drawing, left: float, y: float, remark: str) -> None:
    drawing.add(Label(left + 2, y, remark, "left", MUTED, SMALL))


def draw_column_title(drawing: Drawing, title: str) -> float:
    """Names the numbers down the right edge, and returns where the rows start."""
    drawing.add(Label(WIDTH - MARGIN, drawing.next_row(6), title, "right", MUTED, SMALL))
    return drawing.bottom


def draw_grade_legend(drawing: Drawing) -> None:
    y = drawing.next_row(14) - 2
    widths = [9 + text_width(grade, SMALL) for grade in GRADES]
    gap = (WIDTH - 2 * MARGIN - sum(widths)) / 4
    left = MARGIN
    for grade, colour, width in zip(GRADES, DIVERGING, widths, strict=True):
        drawing.add(Box(left, left + 6, y, 6, colour), Label(left + 9, y, grade, "left", MUTED, SMALL))
        left += width + gap


def draw_grade_bar(
    drawing: Drawing, x: Scale, y: float, start: float, shares: Sequence[float], texts: Sequence[str]
) -> None:
    """Five segments from `start`, each with its text if that fits."""
    for share, text, colour in zip(shares, texts, DIVERGING, strict=True):
        left, right = x(start), x(start + share)
        if share:
            drawing.add(Box(left, right, y, 17, colour))
        if right - left > text_width(text, SMALL) + 1:
            drawing.add(Label((left + right) / 2, y, text, colour=text_colour_on(colour), size=SMALL))
        start += share
