"""How the aims go together, and whether what people said matches what they did."""

from analysis.output import wording
from analysis.output.charts.catalogue import correlations_name, figures
from analysis.output.document import About, Block, Folded, Group, Heading, Paragraph, Section, Table
from analysis.output.formats import MISSING, bounded, listed, number, stars
from analysis.output.markup import hanging, italic
from analysis.output.sections.cells import p_cell, rank_cell, style_cells
from analysis.output.wording import RHO, P, not_defined, sentences
from analysis.results import Perception, Report


def correlations_section(report: Report, about: About) -> Section:
    blocks = [
        Paragraph(
            f"Spearman correlations over participants. Their {P}-values are not adjusted, so "
            "expect about 1 in 20 of the unrelated pairs to be marked by chance."
        ),
        Heading("Between the aims"),
        *_between_aims(report, about),
        Heading("Measured against perceived"),
        *_measured_against_perceived(report),
    ]
    return Section("correlations", "Correlations", blocks)


def spearman_table(report: Report, style: str, caption: str) -> Table:
    if report.spearman is None:
        return Table(caption, [], [], not_defined(report.undefined.get("spearman")))
    pairs = report.spearman[style]
    cells = {frozenset((pair.a, pair.b)): bounded(pair.rho) + hanging(stars(pair.p)) for pair in pairs}
    rows = [
        [aim.capitalize(), *(cells.get(frozenset((aim, other)), "1") for other in report.aims)]
        for aim in report.aims
    ]
    basis = wording.rests_on_pairs((pair.n for pair in pairs), report)
    if all(pair.rho is None for pair in pairs):
        reasons = ", or because ".join(dict.fromkeys(pair.reason for pair in pairs if pair.reason))
        return Table(caption, [], [], f"{not_defined(reasons)} {basis}")
    note = sentences(
        basis,
        f"Not adjusted: *{P} < .05, **{P} < .01, ***{P} < .001.",
        wording.reasons_note(pair.reason for pair in pairs if pair.rho is None),
    )
    return Table(caption, ["Aim", *(aim.capitalize() for aim in report.aims)], rows, note)


def _between_aims(report: Report, about: About) -> list[Block]:
    if report.spearman is None:
        return [Paragraph(not_defined(report.undefined.get("spearman")))]
    names = (correlations_name(index, style) for index, style in enumerate(report.styles))
    tables = [spearman_table(report, style, f"Spearman correlations for {style}") for style in report.styles]
    defined = [table for table in tables if table.rows]
    return [
        Group(figures(report, about, *names)),
        *(table for table in tables if not table.rows),
        *([Folded("The same, as tables", defined)] if defined else []),
    ]


def _measured_against_perceived(report: Report) -> list[Block]:
    if not report.perception:
        return [Paragraph(not_defined(report.undefined.get("perception")))]
    return [
        Paragraph(
            "These aims are both measured and asked about. Ranks compare the styles, with 1 the best, and "
            "take no account of uncertainty. The correlation compares participants within a style."
        ),
        *(
            _perception_table(report, aim, report.perception[aim])
            for aim in report.aims
            if aim in report.perception
        ),
    ]


def _perception_table(report: Report, aim: str, result: Perception) -> Table:
    rows = []
    for style, cell in style_cells(report).items():
        pair = result.within_styles[style]
        measured = [number(result.measured.get(style)), _rank(result.measured_rank, style)]
        perceived = [number(result.perceived.get(style)), _rank(result.perceived_rank, style)]
        rows.append([cell, *measured, *perceived, bounded(pair.rho), p_cell(pair.p), f"{pair.n:,}"])
    pairs = [result.within_styles[style] for style in report.styles]
    name = wording.measure_name(result.measure)
    return Table(
        f"{aim.capitalize()}, measured and perceived",
        ["Style", "Measured", "Rank", "Perceived", "Rank", RHO, P, italic("n")],
        rows,
        sentences(
            _firsts(report, result),
            f"Measured is the {result.statistic} {name}, and perceived the mean answer.",
            f"A {'negative' if result.lower_is_better else 'positive'} {RHO} means that the two agree.",
            wording.rests_on_pairs((pair.n for pair in pairs), report),
            wording.reasons_note(pair.reason for pair in pairs),
        ),
    )


def _rank(ranks: dict[str, int], style: str) -> str:
    return rank_cell(ranks[style], [*ranks.values()]) if style in ranks else MISSING


def _firsts(report: Report, result: Perception) -> str:
    if len(result.measured_rank) < 2:
        return ""
    measured, perceived = (
        listed(style for style in report.styles if ranks.get(style) == 1)
        for ranks in (result.measured_rank, result.perceived_rank)
    )
    return f"First as measured: {measured}. First as perceived: {perceived}."
