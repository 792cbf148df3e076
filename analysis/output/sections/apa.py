"""Results as APA 7 lines, to paste into a manuscript."""

from collections.abc import Iterator

from analysis.output import wording
from analysis.output.document import Block, Heading, Lines, Paragraph
from analysis.output.formats import bounded, interval, number, p_clause
from analysis.output.markup import italic
from analysis.output.sections.cells import corrected_degrees
from analysis.output.sections.measure_tables import estimate, pair_name
from analysis.output.wording import DZ, GENERALIZED_ETA, RHO, SD, F, M, N, not_defined
from analysis.results import Contrast, Correlation, Descriptives, Measure, Report


def headline_results(report: Report) -> list[str]:
    """The repeated-measures ANOVA of each measure."""
    return [f"{wording.measure_title(key)}: {_repeated(m)}" for key, m in wording.measures(report).items()]


def result_groups(report: Report) -> dict[str, list[str]]:
    """Every line, under its topic."""
    groups = {wording.measure_title(key): [*_measure_lines(report, key)] for key in wording.measures(report)}
    groups["Correlations"] = [*_correlation_lines(report)]
    groups["Fuzzy evaluation"] = [*_fuzzy_lines(report)]
    return {topic: lines for topic, lines in groups.items() if lines}


def result_blocks(report: Report) -> list[Block]:
    groups = result_groups(report).items()
    blocks: list[Block] = [block for topic, lines in groups for block in (Heading(topic), Lines(lines))]
    return blocks or [Paragraph("There are no answers yet.")]


def _measure_lines(report: Report, key: str) -> Iterator[str]:
    measure = report.measures[key]
    yield f"Repeated-measures ANOVA: {_repeated(measure)}"
    yield f"Friedman test: {_friedman(measure)}"
    yield f"The paper's one-way ANOVA: {_one_way(measure)}"
    yield from (f"{style}: {_described(measure.styles[style])}" for style in report.styles)
    for name, contrasts in (
        ("Paired Tukey", measure.paired_tukey),
        ("The paper's Tukey HSD", measure.tukey_hsd),
    ):
        yield from (f"{name}, {pair_name(pair, key)}: {_contrast(pair, key)}" for pair in contrasts or [])


def _repeated(measure: Measure) -> str:
    if (test := measure.rm_anova) is None:
        return not_defined(measure.undefined.get("rm_anova"))
    return (
        f"{F}({corrected_degrees(test)}) = {number(test.f)}, {p_clause(test.p)}, "
        f"{GENERALIZED_ETA} = {bounded(test.generalized_eta_squared, 3)}, ε = {bounded(test.epsilon)}, "
        f"{N} = {measure.complete.participants:,}."
    )


def _friedman(measure: Measure) -> str:
    if (test := measure.friedman) is None:
        return not_defined(measure.undefined.get("friedman"))
    return (
        f"χ²({test.df}, {N} = {measure.complete.participants:,}) = {number(test.chi2)}, {p_clause(test.p)}, "
        f"{italic('W')} = {bounded(test.kendall_w, 3)}."
    )


def _one_way(measure: Measure) -> str:
    if (test := measure.anova) is None:
        return not_defined(measure.undefined.get("anova"))
    effect = f"η² = {bounded(test.eta_squared, 3)}"
    return f"{F}({test.df1}, {test.df2}) = {number(test.f)}, {p_clause(test.p)}, {effect}."


def _described(row: Descriptives) -> str:
    if row.mean is None:
        return not_defined(row.reason)
    parts = (
        f"{M} = {number(row.mean)}",
        f"{SD} = {number(row.sd)}" if row.sd is not None else "",
        f"95% CI {interval(row.ci_low, row.ci_high)}" if row.ci_low is not None else "",
        f"{italic('Mdn')} = {number(row.median)}",
        f"{italic('n')} = {row.n:,}.",
    )
    return ", ".join(filter(None, parts))


def _contrast(pair: Contrast, key: str) -> str:
    if pair.p is None:
        return not_defined(pair.reason)
    value, ends = estimate(pair, key)
    effect = f", {DZ} = {number(pair.dz)}" if pair.dz is not None else ""
    name = "ratio" if key == "log_seconds" else "difference"
    return f"{name} = {value}, 95% CI {ends}, {p_clause(pair.p)}{effect}."


def _correlation_lines(report: Report) -> Iterator[str]:
    for style in report.styles:
        for pair in (report.spearman or {}).get(style, []):
            yield f"{style}, {pair.a} and {pair.b}: {_correlation(pair)}"
        for aim in report.aims:
            if result := (report.perception or {}).get(aim):
                names = f"{wording.measure_name(result.measure)} and {wording.measure_name(aim)}"
                yield f"{style}, {names}: {_correlation(result.within_styles[style])}"


def _correlation(pair: Correlation) -> str:
    if pair.rho is None or pair.p is None:
        return not_defined(pair.reason)
    return f"{RHO}({pair.n - 2}) = {bounded(pair.rho)}, {p_clause(pair.p)}."


def _fuzzy_lines(report: Report) -> Iterator[str]:
    for style, result in wording.evaluations(report).items():
        vector = ", ".join(bounded(share, 4) for share in result.membership)
        sample = result.bootstrap
        ends = f", 95% CI {interval(sample.score_low, sample.score_high)}" if sample else ""
        yield (
            f"{style}: memberships from Very poor to Very good = ({vector}), "
            f"mean grade = {number(result.score)}{ends}, grade = {wording.grade(result)}, "
            f"{italic('n')} = {result.basis.participants:,}."
        )
