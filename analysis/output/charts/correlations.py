"""A heat map of one style's Spearman correlations."""

from analysis.output import wording
from analysis.output.charts.drawing import MARGIN, SMALL, WIDTH, Box, Drawing, Label
from analysis.output.formats import bounded, number, stars
from analysis.output.palette import MUTED, diverging_colour, text_colour_on
from analysis.results import Report

_CELL_HEIGHT = 24.0


def correlation_chart(report: Report, style: str) -> Drawing | None:
    pairs = (report.spearman or {}).get(style, [])
    defined = [pair for pair in pairs if pair.rho is not None]
    if not defined:
        return None
    strongest = max(defined, key=lambda pair: abs(pair.rho or 0))
    drawing = Drawing(
        f"Correlations: {style}",
        wording.sentences(
            f"Spearman correlations between the aims for {style}.",
            wording.rests_on_pairs((pair.n for pair in pairs), report),
            wording.reasons_note(pair.reason for pair in pairs if pair.rho is None),
        ),
        f"Heat map of the correlations between aims for {style}. The strongest is between {strongest.a} and "
        f"{strongest.b}, {bounded(strongest.rho)}.",
    )
    left = MARGIN + 74
    cell_width = min((WIDTH - MARGIN - left) / (len(report.aims) - 1), 44)
    cells = {frozenset((pair.a, pair.b)): pair for pair in pairs}
    # The columns are numbered after the rows, as in an APA table, so no label has to be turned on its side.
    for row, aim in enumerate(report.aims):
        y = drawing.next_row(_CELL_HEIGHT if row else 14)
        drawing.add(Label(MARGIN, y, f"{row + 1}. {aim.capitalize()}", "left", size=7.5))
        if row < len(report.aims) - 1:
            middle = left + (row + 0.5) * cell_width
            drawing.add(Label(middle, drawing.bottom - 6, str(row + 1), colour=MUTED, size=7.5))
        for column, other in enumerate(report.aims[:row]):
            pair = cells[frozenset((aim, other))]
            start, colour = left + column * cell_width, diverging_colour(pair.rho or 0)
            text = bounded(pair.rho) + stars(pair.p)
            drawing.add(
                Box(start + 0.6, start + cell_width - 0.6, y, _CELL_HEIGHT - 1.2, colour),
                Label(start + cell_width / 2, y, text, colour=text_colour_on(colour), size=7.5),
            )
    _draw_key(drawing)
    return drawing


def _draw_key(drawing: Drawing) -> None:
    y = drawing.next_row(18) + 3
    left = MARGIN + 14
    for step in range(11):
        drawing.add(Box(left + 5 * step, left + 5 * step + 5, y, 5, diverging_colour(step / 5 - 1)))
    drawing.add(
        Label(MARGIN, y, number(-1, 0), "left", MUTED, SMALL),
        Label(left + 58, y, "1", "left", MUTED, SMALL),
        Label(WIDTH - MARGIN, y, "*p < .05, **p < .01, ***p < .001", "right", MUTED, SMALL),
    )
