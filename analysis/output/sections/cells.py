"""Cells that several tables have in common."""

from analysis.output.formats import degrees, p_value, significant
from analysis.output.markup import bold, swatch
from analysis.output.palette import style_colours
from analysis.results import Report, RmAnova


def style_cells(report: Report) -> dict[str, str]:
    """Each style's name, after a dot of the colour that it has in the charts."""
    colours = style_colours(report.styles)
    return {style: swatch(colours[style]) + style for style in report.styles}


def p_cell(p: float | None) -> str:
    return bold(p_value(p)) if significant(p) else p_value(p)


def rank_cell(rank: int, all_ranks: list[int]) -> str:
    return f"{rank} (tie)" if all_ranks.count(rank) > 1 else str(rank)


def corrected_degrees(test: RmAnova) -> str:
    return f"{degrees(test.epsilon * test.df1)}, {degrees(test.epsilon * test.df2)}"
