"""What was done, in words for a manuscript, and what is needed to do it again."""

from analysis.output import wording
from analysis.output.document import About, Block, Folded, Heading, Lines, Paragraph, Section, Table
from analysis.output.formats import counted, listed
from analysis.output.markup import italic
from analysis.output.sections.apa import headline_results, result_groups
from analysis.output.sections.fuzzy import has_equal_weights, weights_phrase
from analysis.output.wording import DIFFERENCE, DZ, P, sentences
from analysis.results import Report
from analysis.settings import AIMS, OPERATORS

_PROGRAMS = {"recwhy": "recwhy", "python": "Python", "numpy": "NumPy", "pandas": "pandas", "scipy": "SciPy"}


def methods_section(report: Report, about: About) -> Section:
    blocks: list[Block] = [*methods_paragraphs(report, about)]
    if groups := result_groups(report):
        blocks += [
            Heading("Results in APA style"),
            Paragraph("The repeated-measures ANOVA of each measure, and then every result by topic."),
            Lines(headline_results(report)),
            *(Folded(topic, [Lines(lines)]) for topic, lines in groups.items()),
        ]
    return Section("methods", "Methods", [*blocks, Heading("Provenance"), _provenance_table(report)])


def methods_paragraphs(report: Report, about: About) -> list[Paragraph]:
    """The protocol, then the analysis. Only what could be computed is described."""
    analysis = sentences(wording.exclusions(report), _data(report), _tests(report), _correlations(report))
    closing = sentences(_fuzzy(report), _exploratory(report), f"The analysis ran in {_software(report)}.")
    return [Paragraph(text) for text in (*about.methods.split("\n\n"), analysis, closing) if text.strip()]


def _data(report: Report) -> str:
    if not report.participants:
        return "There were no answers to analyse."
    names = {
        "seconds": "decision time in seconds (efficiency)",
        "difference": f"the rating before minus the rating after the details ({DIFFERENCE}, persuasiveness)",
        "absolute_difference": "its absolute value (effectiveness)",
    }
    answered = [key for key, measure in wording.measures(report).items() if measure.available.participants]
    measured = [names[key] for key in answered if key in names]
    repeated = report.trials > report.participants * len(report.styles)
    asked = [aim for aim in report.aims if aim in answered]
    return sentences(
        f"We analysed {counted(report.trials, 'trial')} by {counted(report.participants, 'participant')}, "
        f"covering {counted(len(report.styles), 'explanation style')} ({listed(report.styles)}).",
        f"We measured {listed(measured)}." if measured else "",
        f"Participants rated each style's {listed(asked)} from 1 to 5." if asked else "",
        "Repeated trials were averaged within participant and style." if repeated else "",
    )


def _tests(report: Report) -> str:
    measures = report.measures.values()
    counts = sorted({measure.complete.participants for measure in measures if measure.rm_anova})
    logged = report.measures.get("log_seconds")
    parts = []
    if counts:
        span = f"{counts[0]:,} to " if len(counts) > 1 else ""
        parts.append(
            "We compared the styles by repeated-measures ANOVA with the Greenhouse–Geisser correction, and "
            "report generalized eta squared. Each pair of styles was compared on its own paired differences "
            f"against the studentized range (Tukey), with simultaneous 95% intervals and {DZ}. These tests "
            f"used the {span}{counted(counts[-1], 'participant')} who had the measure for every style."
        )
    if logged and logged.rm_anova:
        parts.append("Because times are skewed, we also tested their logarithms, and report medians.")
    if any(measure.friedman for measure in measures):
        parts.append(f"Friedman's test with Kendall's {italic('W')} served as a check that uses only ranks.")
    if any(measure.anova for measure in measures):
        parts.append("We also report one-way ANOVA and Tukey's HSD on all answers, which ignore the pairing.")
    if parts:
        parts.append("The significance level was .05, with no correction across measures.")
    return sentences(*parts)


def _correlations(report: Report) -> str:
    between = [pair for pairs in (report.spearman or {}).values() for pair in pairs]
    against = [
        pair for result in (report.perception or {}).values() for pair in result.within_styles.values()
    ]
    kinds = {"between the aims": between, "between behaviour and answers": against}
    computed = [kind for kind, pairs in kinds.items() if any(pair.rho is not None for pair in pairs)]
    if not computed:
        return ""
    return f"Within each style, we computed Spearman correlations {listed(computed)}, with unadjusted {P}."


def _fuzzy(report: Report) -> str:
    overview, results, settings = (
        report.fuzzy_overview,
        wording.evaluations(report),
        report.provenance.settings,
    )
    if overview is None or not results:
        return ""
    weights = (
        "equal weights" if has_equal_weights(overview) else f"weights of {weights_phrase(report, overview)}"
    )
    return sentences(
        "Survey answers were combined by fuzzy synthetic evaluation over five grades, with the "
        f"{OPERATORS[settings.operator].lower()} as the operator and {weights}.",
        "Styles were ranked by mean grade.",
        f"Percentile intervals and the stability of grades and ranks come from {overview.resamples:,} "
        f"bootstrap resamples of participants (seed {settings.seed})."
        if any(result.bootstrap for result in results.values())
        else "",
        f"Sensitivity to the weights was assessed over {overview.weight_draws:,} random weightings."
        if len(results) > 1 and overview.weight_draws
        else "",
    )


def _exploratory(report: Report) -> str:
    if (found := report.exploratory) is None:
        return ""
    return sentences(
        "As an exploratory analysis, an interval type-2 fuzzy decision tree predicted satisfaction from the "
        f"other aims, cross-validated in {found.drivers.folds} folds by participant."
        if found.drivers
        else "",
        "Exploratory segments of participants were found by HDBSCAN and then k-means, on their satisfaction "
        "with each style less their own mean."
        if found.preferences
        else "",
    )


def _software(report: Report) -> str:
    versions = report.provenance.versions
    return listed(f"{name} {versions[key]}" for key, name in _PROGRAMS.items() if key in versions)


def _provenance_table(report: Report) -> Table:
    settings = report.provenance.settings
    weights = (f"{aim} {settings.weights.get(aim, 0):g}" for aim in AIMS)
    return Table(
        "What this report was made from",
        ["Item", "Value"],
        [
            ["SHA-256 of the answers", report.provenance.input_sha256],
            ["Weights", ", ".join(weights)],
            ["Operator", OPERATORS[settings.operator]],
            ["Resamples", f"{settings.resamples:,}"],
            ["Seed", str(settings.seed)],
            ["Software", _software(report)],
        ],
        f"Based on {counted(report.participants, 'participant')}. The same answers, settings and software "
        "give the same report.",
        word_columns=(0, 1),
    )
