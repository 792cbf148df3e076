"""The landing page: the findings, then the paper's tables and the tests at a glance."""

from analysis.output import wording
from analysis.output.charts.catalogue import distribution_name, figures
from analysis.output.document import About, Block, Findings, Group, Heading, Paragraph, Section, Table
from analysis.output.formats import bounded, counted, number, significant
from analysis.output.markup import italic
from analysis.output.sections.cells import corrected_degrees, p_cell, style_cells
from analysis.output.sections.correlations import spearman_table
from analysis.output.sections.findings import findings
from analysis.output.sections.fuzzy import overall_table
from analysis.output.wording import DIFFERENCE, GENERALIZED_ETA, F, N, P, not_defined, sentences
from analysis.results import Contrast, Measure, Report

_PAPER = "Fuzzy synthetic method for evaluating explanations in recommender systems"
_BEHAVIOUR_COLUMNS = {
    "seconds": "Time (s)",
    "difference": DIFFERENCE,
    "absolute_difference": f"|{DIFFERENCE}|",
}


def summary_section(report: Report, about: About) -> Section:
    if not report.participants or not report.measures:
        nothing = "Nobody is left to analyse." if report.excluded else "There are no answers yet."
        text = sentences(wording.exclusions(report), nothing, *report.notes)
        return Section("summary", "Summary", [Paragraph(text)])
    size = (
        f"{counted(report.participants, 'participant')}, {counted(len(report.styles), 'explanation style')} "
        f"and {counted(report.trials, 'trial')}."
    )
    style = next((style for style in report.styles if style.lower() == "context-aware"), report.styles[0])
    behaviour = _means_table(
        report, "Mean behaviour (the paper's Table 3)", _BEHAVIOUR_COLUMNS, "times or ratings"
    )
    aims = {aim: aim.capitalize() for aim in report.aims}
    blocks: list[Block] = [
        Paragraph(sentences(size, wording.exclusions(report))),
        Findings(findings(report)),
        Heading("At a glance"),
        Paragraph(f"The paper is {italic(_PAPER)}. These are its tables, with this study's numbers."),
        behaviour,
        _means_table(
            report, "Mean survey answers, from 1 to 5 (the paper's Table 4)", aims, "survey answers"
        ),
        spearman_table(report, style, f"Spearman correlations for {style} (the paper's Table 5)"),
        overall_table(report, "Overall fuzzy evaluation (the paper's Table 6)"),
        Group(figures(report, about, distribution_name("seconds"), "fuzzy-memberships")),
        Heading("Which styles differ?"),
        _omnibus_table(report, paired=True),
        _omnibus_table(report, paired=False),
    ]
    return Section("summary", "Summary", blocks)


def _means_table(report: Report, caption: str, columns: dict[str, str], content: str) -> Table:
    measures = {key: report.measures[key] for key in columns if key in report.measures}
    if not measures:
        return Table(caption, [], [], not_defined(f"the table has no {content}"))
    rows = [
        [cell, *(number(measure.styles[style].mean) for measure in measures.values())]
        for style, cell in style_cells(report).items()
    ]
    empty = (m.styles[s].reason for m in measures.values() for s in report.styles if m.styles[s].mean is None)
    counts = {row.n for measure in measures.values() for row in measure.styles.values()}
    meaning = f"Time measures efficiency, {DIFFERENCE} persuasiveness, and |{DIFFERENCE}| effectiveness."
    note = sentences(
        wording.rest_on({wording.measure_name(key): measure.available for key, measure in measures.items()}),
        f"A mean rests on {min(counts):,} to {max(counts):,} of them, as the others lack that answer."
        if len(counts) > 1
        else "",
        meaning if "difference" in measures else "",
        wording.reasons_note(empty),
    )
    return Table(caption, ["Style", *(columns[key] for key in measures)], rows, note)


def _omnibus_table(report: Report, paired: bool) -> Table:
    measures = wording.measures(report)
    cells = _repeated_cells if paired else _one_way_cells
    bases = {wording.measure_name(key): m.complete if paired else m.available for key, m in measures.items()}
    caveat = (
        "These tests lead, because each participant sees every style. They are Greenhouse–Geisser corrected."
        if paired
        else "These tests treat the styles as separate groups, and so can miss real differences."
    )
    caption = (
        "Repeated-measures ANOVA and paired Tukey contrasts"
        if paired
        else "The paper's one-way ANOVA and Tukey HSD"
    )
    rows = [[wording.measure_title(key), *cells(measure)] for key, measure in measures.items()]
    if all(row[1:] == [rows[0][1]] for row in rows):
        # No test is defined, and all for one reason, which is enough to give once.
        return Table(caption, [], [], f"{rows[0][1]} {wording.rest_on(bases)}")
    return Table(
        caption,
        ["Measure", P, F, italic("df"), GENERALIZED_ETA if paired else "η²", N, "Pairs that Tukey separates"],
        rows,
        f"{wording.rest_on(bases)} {caveat} A > B means that A has the higher mean, at {P} < .05.",
        word_columns=(0, 6),
    )


def _repeated_cells(measure: Measure) -> list[str]:
    if (test := measure.rm_anova) is None:
        return [not_defined(measure.undefined.get("rm_anova"))]
    statistics = [number(test.f), corrected_degrees(test), bounded(test.generalized_eta_squared, 3)]
    return [
        p_cell(test.p),
        *statistics,
        f"{measure.complete.participants:,}",
        _separated(measure.paired_tukey),
    ]


def _one_way_cells(measure: Measure) -> list[str]:
    if (test := measure.anova) is None:
        return [not_defined(measure.undefined.get("anova"))]
    statistics = [number(test.f), f"{test.df1}, {test.df2}", bounded(test.eta_squared, 3)]
    return [p_cell(test.p), *statistics, f"{measure.available.participants:,}", _separated(measure.tukey_hsd)]


def _separated(contrasts: list[Contrast] | None) -> str:
    """Such as "Simi > Avg, Per; Simu > Avg", with the style that beats the most others first."""
    if not contrasts or all(pair.p is None for pair in contrasts):
        return "Not defined"
    below: dict[str, list[str]] = {}
    for pair in contrasts:
        if significant(pair.p):
            higher, lower = (pair.a, pair.b) if (pair.difference or 0) > 0 else (pair.b, pair.a)
            below.setdefault(higher, []).append(lower)
    ordered = sorted(below.items(), key=lambda item: -len(item[1]))
    pairs = "; ".join(f"{higher} > {', '.join(lower)}" for higher, lower in ordered) or "No pair"
    untested = sum(pair.p is None for pair in contrasts)
    return f"{pairs} ({counted(untested, 'pair')} not defined)" if untested else pairs
