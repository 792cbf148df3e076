"""The tables about one measure."""

import math

from analysis.output import wording
from analysis.output.document import Table
from analysis.output.formats import bounded, counted, interval, number
from analysis.output.markup import italic
from analysis.output.sections.cells import corrected_degrees, p_cell, style_cells
from analysis.output.wording import DZ, GENERALIZED_ETA, SD, F, M, N, P, not_defined, rests_on, sentences
from analysis.results import Contrast, Measure, Report
from analysis.settings import GRADES


def tests_table(report: Report, key: str) -> Table:
    measure = report.measures[key]
    rows = [_repeated_row("Repeated-measures ANOVA", measure)]
    bases = {"the paired tests": measure.complete, "the one-way ANOVA": measure.available}
    if key == "seconds" and (logged := report.measures.get("log_seconds")):
        rows.append(_repeated_row("The same, on log time", logged))
        bases["log time"] = logged.complete
    rows += [_friedman_row(measure), _one_way_row(measure)]
    correction = f" (ε = {bounded(measure.rm_anova.epsilon)})" if measure.rm_anova else ""
    return Table(
        f"{wording.measure_title(key)}: do the styles differ?",
        ["Test", P, "Statistic", italic("df"), "Effect size", N],
        rows,
        f"{wording.rest_on(bases)} The repeated-measures ANOVA is Greenhouse–Geisser corrected{correction}.",
    )


def descriptives_table(report: Report, key: str) -> Table:
    measure = report.measures[key]
    words = report.words if key == "seconds" else None
    rows = []
    for style, cell in style_cells(report).items():
        row = measure.styles[style]
        mean = [number(row.mean), number(row.sd), interval(row.ci_low, row.ci_high)]
        rows.append([cell, f"{row.n:,}", *mean, number(row.median), interval(row.q1, row.q3)])
        if words:
            rows[-1].append(number(words[style].mean if style in words else None, 1))
    return Table(
        f"{wording.measure_title(key)} by style{', in seconds' if key == 'seconds' else ''}",
        ["Style", italic("n"), M, SD, "95% CI", "Median", "Quartiles", *(["Words"] if words else [])],
        rows,
        sentences(
            rests_on(measure.available),
            "Words is the mean length of a style's explanations, where they are known." if words else "",
            wording.reasons_note(measure.styles[style].reason for style in report.styles),
        ),
    )


def answers_table(report: Report, aim: str) -> Table:
    return Table(
        f"{wording.measure_title(aim)}: participants at each grade",
        ["Style", *GRADES],
        [
            [cell, *(f"{n:,}" for n in report.likert[aim][style])]
            for style, cell in style_cells(report).items()
        ],
        rests_on(report.measures[aim].available),
    )


def contrasts_table(report: Report, key: str, paired: bool) -> Table:
    """The paired Tukey contrasts, or the paper's Tukey HSD."""
    measure = report.measures[key]
    contrasts = measure.paired_tukey if paired else measure.tukey_hsd
    name = "paired Tukey contrasts" if paired else "the paper's Tukey HSD"
    header = [
        "Pair",
        "Ratio" if key == "log_seconds" else "Difference",
        "95% CI",
        P,
        *([DZ] if paired else []),
    ]
    rows = [
        [pair_name(pair, key), *estimate(pair, key), p_cell(pair.p), number(pair.dz)][: len(header)]
        for pair in contrasts or []
    ]
    remark = (
        f"Intervals and {P} are adjusted for {counted(len(rows), 'comparison')}."
        if contrasts
        else not_defined(measure.undefined.get("paired_tukey" if paired else "tukey_hsd"))
    )
    return Table(
        f"{wording.measure_title(key)}: {name}",
        header,
        rows,
        sentences(
            remark,
            rests_on(measure.complete if paired else measure.available),
            wording.reasons_note(pair.reason for pair in contrasts or []),
        ),
    )


def pair_name(pair: Contrast, key: str) -> str:
    return f"{pair.a} {'÷' if key == 'log_seconds' else '−'} {pair.b}"


def estimate(pair: Contrast, key: str) -> tuple[str, str]:
    """The difference and its interval. A difference in log time is shown as the ratio that it stands for."""
    values = [pair.difference, pair.ci_low, pair.ci_high]
    if key == "log_seconds":
        values = [None if value is None else math.exp(min(value, 700)) for value in values]
    return number(values[0]), interval(values[1], values[2])


def _repeated_row(name: str, measure: Measure) -> list[str]:
    if (test := measure.rm_anova) is None:
        return [name, not_defined(measure.undefined.get("rm_anova"))]
    statistic = [f"{F} = {number(test.f)}", corrected_degrees(test)]
    effect = f"{GENERALIZED_ETA} = {bounded(test.generalized_eta_squared, 3)}"
    return [name, p_cell(test.p), *statistic, effect, f"{measure.complete.participants:,}"]


def _friedman_row(measure: Measure) -> list[str]:
    name = "Friedman test"
    if (test := measure.friedman) is None:
        return [name, not_defined(measure.undefined.get("friedman"))]
    statistic = [f"χ² = {number(test.chi2)}", str(test.df)]
    effect = f"{italic('W')} = {bounded(test.kendall_w, 3)}"
    return [name, p_cell(test.p), *statistic, effect, f"{measure.complete.participants:,}"]


def _one_way_row(measure: Measure) -> list[str]:
    name = "The paper's one-way ANOVA"
    if (test := measure.anova) is None:
        return [name, not_defined(measure.undefined.get("anova"))]
    statistic = [f"{F} = {number(test.f)}", f"{test.df1}, {test.df2}"]
    effect = f"η² = {bounded(test.eta_squared, 3)}"
    return [name, p_cell(test.p), *statistic, effect, f"{measure.available.participants:,}"]
