"""A pre-flight check in words and tables, for the dashboard and the command."""

from analysis.output.document import Findings, Section, Table
from analysis.output.formats import percent
from analysis.output.markup import printable
from recommender.evaluation.results import Preflight
from recommender.fallbacks import FALLBACKS


def preflight_section(result: Preflight) -> Section:
    shown, moved = result.shown, result.situation
    findings = [
        (
            "Fallbacks",
            f"{percent(result.any_fallback)} of trials need one. "
            f"The median rank shown is {result.median_rank:g}.",
        ),
        (
            "The situation",
            f"In another situation, {percent(moved.changed)} of participants would see another list, and "
            f"{percent(moved.shown_replaced)} of its items would change on average."
            if moved
            else "The study has only one, so it changes nothing.",
        ),
        ("Variety", f"{shown.items:,} of the {shown.catalogue:,} items are shown to somebody."),
    ]
    basis = f"Based on {result.participants} simulated participants, who rate as the data’s own raters did."
    truthful = Table(
        "Items that each style can explain truthfully",
        ["Style", "On the usual evidence", "With fallbacks"],
        [
            [printable(name), percent(style.usual), percent(style.at_all)]
            for name, style in result.styles.items()
        ],
        note=basis,
    )
    fallbacks = Table(
        "Fallbacks",
        ["What happened", "Trials"],
        [[FALLBACKS[code], percent(share)] for code, share in result.fallbacks.items()],
        note=basis if result.fallbacks else "No trial needed one.",
    )
    examples = Table(
        "What participants would read",
        ["Style", "Explanation", "Item"],
        [
            [printable(name), printable(example.sentence), printable(example.title)]
            for name, style in result.styles.items()
            for example in style.examples
        ],
        note="Participants see the item only after they have rated its explanation.",
        word_columns=(0, 1, 2),
    )
    return Section("preflight", "Pre-flight check", [Findings(findings), truthful, fallbacks, examples])
