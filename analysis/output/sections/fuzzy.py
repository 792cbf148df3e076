"""The fuzzy synthetic evaluation, and how far its verdict can be trusted."""

from collections.abc import Callable, Sequence

from analysis.output.charts.catalogue import figures
from analysis.output.document import About, Block, Folded, Group, Heading, Paragraph, Section, Table
from analysis.output.formats import MISSING, bounded, counted, interval, listed, number, percent
from analysis.output.markup import bold, italic
from analysis.output.sections.cells import rank_cell, style_cells
from analysis.output.sections.findings import split_opinion
from analysis.output.wording import evaluations, fuzzy_basis, grade, not_defined, rests_on, sentences
from analysis.results import Fuzzy, FuzzyBootstrap, FuzzyOverview, Report
from analysis.settings import GRADES, OPERATORS, WEIGHT_PRESETS

_TITLE = "Fuzzy evaluation"
_R, _W = italic("R"), italic("W")
_PRESET_NAMES = {"equal": "Equal weights", "provider": "Provider's view", "user": "User's view"}


def fuzzy_section(report: Report, about: About) -> Section:
    overview, results = report.fuzzy_overview, evaluations(report)
    overall = overall_table(report, "Overall evaluation")
    if overview is None or not results:
        return Section("fuzzy", _TITLE, [overall])
    blocks: list[Block] = [
        Paragraph(
            f"For each style, the matrix {_R} holds the share of answers at each grade for each aim. The "
            f"weights {_W} combine its rows into one vector of memberships. The largest names the grade, but "
            "can hide a divided audience, so read it with the whole vector and the mean grade."
        ),
        overall,
        *([Paragraph(split)] if (split := split_opinion(report)) else []),
        Group(figures(report, about, "fuzzy-memberships", "fuzzy-mean-grades")),
        Heading("Would other participants agree?"),
        *_bootstrap_blocks(report, overview),
        Heading("Would other weights agree?"),
        _weights_table(report, overview),
        _sensitivity_table(report, overview),
        Folded("Each style's matrix", [_matrix_table(report, *item) for item in results.items()]),
    ]
    return Section("fuzzy", _TITLE, blocks)


def overall_table(report: Report, caption: str) -> Table:
    results, overview = evaluations(report), report.fuzzy_overview
    if overview is None:
        return Table(caption, [], [], not_defined(report.undefined.get("fuzzy")))
    ranks = [result.rank for result in results.values()]

    def cells(result: Fuzzy) -> list[str]:
        vector = zip(GRADES, (bounded(share, 4) for share in result.membership), strict=True)
        return [
            *(bold(text) if name in result.grades else text for name, text in vector),
            number(result.score),
            rank_cell(result.rank, ranks),
            grade(result),
        ]

    weights = (
        "equal weights" if has_equal_weights(overview) else f"weights {weights_phrase(report, overview)}"
    )
    note = sentences(
        fuzzy_basis(report),
        f"{OPERATORS[report.provenance.settings.operator]}, with {weights}.",
        "The grade has the largest membership; the rank follows the mean grade, from 1 to 5.",
    )
    return Table(
        caption, ["Style", *GRADES, "Mean grade", "Rank", "Grade"], _rows(report, cells), note, (0, 8)
    )


def has_equal_weights(overview: FuzzyOverview) -> bool:
    return max(overview.weights.values()) - min(overview.weights.values()) < 1e-9


def weights_phrase(report: Report, overview: FuzzyOverview) -> str:
    return listed(
        f"{bounded(overview.weights[aim], 3)} for {aim}" for aim in report.aims if aim in overview.weights
    )


def _rows(report: Report, cells: Callable[[Fuzzy], Sequence[str]]) -> list[list[str]]:
    results = evaluations(report)
    reasons = report.fuzzy_overview.undefined if report.fuzzy_overview else {}
    return [
        [name, *cells(results[style])] if style in results else [name, not_defined(reasons.get(style))]
        for style, name in style_cells(report).items()
    ]


def _bootstrap_blocks(report: Report, overview: FuzzyOverview) -> list[Block]:
    results = evaluations(report)
    reason = not_defined(report.undefined.get("bootstrap"))
    if not any(result.bootstrap for result in results.values()):
        return [Paragraph(reason)]
    note = f"{fuzzy_basis(report)} From {counted(overview.resamples, 'resample')} of whole participants."

    def table(caption: str, header: Sequence[str], cells: Callable[[FuzzyBootstrap], list[str]]) -> Table:
        def row(result: Fuzzy) -> list[str]:
            return [number(result.score), *cells(result.bootstrap)] if result.bootstrap else [reason]

        return Table(caption, ["Style", "Mean grade", *header], _rows(report, row), note)

    def rank_cells(sample: FuzzyBootstrap) -> list[str]:
        return [
            interval(sample.score_low, sample.score_high),
            *map(percent, sample.rank_shares[: len(results)]),
        ]

    def interval_cells(sample: FuzzyBootstrap) -> list[str]:
        ends = zip(sample.membership_low, sample.membership_high, strict=True)
        return [f"[{bounded(low)}, {bounded(high)}]" for low, high in ends]

    ranks = [f"Rank {rank + 1}" for rank in range(len(results))]
    grades = table(
        "How often each grade comes out", GRADES, lambda sample: [*map(percent, sample.grade_shares)]
    )
    return [
        table("How often each rank comes out", ["95% CI", *ranks], rank_cells),
        Folded(
            "Grades and memberships",
            [grades, table("95% intervals of the memberships", GRADES, interval_cells)],
        ),
    ]


def _weights_table(report: Report, overview: FuzzyOverview) -> Table:
    aims = [aim for aim in report.aims if aim in overview.weights]
    left_out = overview.aims_left_out
    return Table(
        f"The weights {_W} in this report",
        ["Aim", *(aim.capitalize() for aim in aims)],
        [["Weight", *(bounded(overview.weights[aim], 3) for aim in aims)]],
        sentences(
            "The weights are the researcher's choice, scaled to add up to 1, and rest on no participants.",
            f"Left out, because nobody answered: {listed(left_out)}." if left_out else "",
        ),
    )


def _sensitivity_table(report: Report, overview: FuzzyOverview) -> Table:
    results = evaluations(report).values()

    def cells(result: Fuzzy) -> list[str]:
        presets = (
            rank_cell(result.preset_ranks[preset], [other.preset_ranks[preset] for other in results])
            if preset in result.preset_ranks
            else MISSING
            for preset in WEIGHT_PRESETS
        )
        rank = rank_cell(result.rank, [other.rank for other in results])
        return [rank, *presets, percent(result.weight_space_share)]

    return Table(
        "Ranks under other weights",
        ["Style", "These weights", *(_PRESET_NAMES[preset] for preset in WEIGHT_PRESETS), "Weightings won"],
        _rows(report, cells),
        f"{fuzzy_basis(report)} A provider's view weighs persuasiveness most, and a user's effectiveness. "
        f"Weightings won is the share of {overview.weight_draws:,} random ones in which it comes first.",
    )


def _matrix_table(report: Report, style: str, result: Fuzzy) -> Table:
    vectors = {aim.capitalize(): result.matrix[aim] for aim in report.aims if aim in result.matrix}
    if abs(sum(result.composed) - 1) > 1e-9:
        vectors["Composed"] = result.composed
    vectors[bold("Overall")] = result.membership
    return Table(
        f"The matrix {_R} for {style}",
        ["Aim", *GRADES],
        [[name, *(bounded(share, 4) for share in vector)] for name, vector in vectors.items()],
        f"{rests_on(result.basis)} The mean grade is {number(result.score)}.",
    )
