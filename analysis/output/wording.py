"""The names and stock phrases that tables, sentences and charts share."""

from collections.abc import Iterable, Mapping

from analysis.output.formats import counted, listed
from analysis.output.markup import italic, subscript
from analysis.results import MEASURES, Basis, Fuzzy, Measure, Report

F, P, N, M, SD = (italic(symbol) for symbol in ("F", "p", "N", "M", "SD"))
DZ = italic("d") + subscript("z")
RHO = italic("r") + subscript("s")
GENERALIZED_ETA = "η²" + subscript("G")
DIFFERENCE = f"{italic('r')} − {italic('r')}′"

_MEASURE_NAMES = {
    "seconds": "decision time",
    "log_seconds": "log decision time",
    "difference": DIFFERENCE,
    "absolute_difference": f"|{DIFFERENCE}|",
}


def measures(report: Report) -> dict[str, Measure]:
    """The report's measures in their usual order, which a stored report may have lost."""
    return {key: report.measures[key] for key in MEASURES if key in report.measures}


def evaluations(report: Report) -> dict[str, Fuzzy]:
    """The styles that have a fuzzy evaluation, in their usual order."""
    return {style: result for style in report.styles if (result := (report.fuzzy or {}).get(style))}


def measure_name(key: str) -> str:
    """As it reads inside a sentence."""
    return _MEASURE_NAMES.get(key, f"perceived {key}")


def measure_title(key: str) -> str:
    return capitalised(measure_name(key))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def grade(result: Fuzzy) -> str:
    remarks = [remark for remark, true in (("tie", len(result.grades) > 1), ("split", result.split)) if true]
    return listed(result.grades) + (f" ({', '.join(remarks)})" if remarks else "")


def not_defined(reason: str | None) -> str:
    return f"Not defined, because {reason or 'there are too few answers'}."


def reasons_note(reasons: Iterable[str | None]) -> str:
    """What the dashes in a table stand for."""
    distinct = dict.fromkeys(reason for reason in reasons if reason)
    return f"A dash: not defined, because {', or because '.join(distinct)}." if distinct else ""


def rests_on(basis: Basis) -> str:
    left_out = (f"; {group.participants:,} left out, because {group.reason}" for group in basis.left_out)
    return f"Based on {counted(basis.participants, 'participant')}{''.join(left_out)}."


def rest_on(bases: Mapping[str, Basis]) -> str:
    """Whom a table rests on, when each of its parts has a basis of its own."""
    if len(distinct := {rests_on(basis) for basis in bases.values()}) <= 1:
        return "".join(distinct)
    parts: dict[int, list[str]] = {}
    for name, basis in bases.items():
        parts.setdefault(basis.participants, []).append(name)
    counts = "; ".join(f"{counted(n, 'participant')} for {listed(names)}" for n, names in parts.items())
    return f"Based on {counts}. {_why_left_out(bases.values())}"


def fuzzy_basis(report: Report) -> str:
    bases = [result.basis for result in evaluations(report).values()]
    counts = {basis.participants for basis in bases}
    if len(counts) < 2:
        return rests_on(bases[0]) if bases else ""
    return f"Based on {min(counts):,} to {max(counts):,} participants a style. {_why_left_out(bases)}"


def rests_on_pairs(counts: Iterable[int], report: Report) -> str:
    """Whom correlations rest on: each uses the participants who have both of its values."""
    fewest, *_, most = sorted([*counts] * 2) or (0, 0)
    if fewest == report.participants:
        return f"Based on {counted(most, 'participant')}."
    span = f"{fewest:,}" if fewest == most else f"{fewest:,} to {most:,}"
    return (
        f"Based on {span} of {counted(report.participants, 'participant')}; "
        "the others are left out, because they lack one of the two values."
    )


def exclusions(report: Report) -> str:
    if not (total := sum(group.participants for group in report.excluded)):
        return ""
    reasons = ", ".join(f"{group.reason} ({group.participants:,})" for group in report.excluded)
    return f"We excluded {counted(total, 'participant')} before any analysis: {reasons}."


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def _why_left_out(bases: Iterable[Basis]) -> str:
    reasons = dict.fromkeys(group.reason for basis in bases for group in basis.left_out)
    return f"The others are left out, because {', or because '.join(reasons)}."
