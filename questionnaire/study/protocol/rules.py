"""What a protocol's fields must satisfy together. Whether the data can carry it is asked at opening."""

from collections import Counter
from collections.abc import Iterable, Iterator

from analysis.settings import AIMS, Settings
from questionnaire.study.protocol.schema import Protocol, Question
from recommender.styles import MAX_TRIALS, check_style

# A question's name is a form field and an export's column, so it cannot be one of theirs.
TAKEN_NAMES = {
    *("step", "ticket", "first_showing", "milliseconds", "rating", "seen", *AIMS),
    *("participant", "style", "seconds", "rating_explained", "rating_detailed", "position", "item", "title"),
    *("explanation", "browser_seconds", "server_seconds", "hidden", "reloaded", "rank", "predicted"),
    *("fallbacks", "model_version", "square_row", "excluded", "status", "minutes", "seed"),
    *("consented_at", "finished_at", "difference", "absolute_difference", "log_seconds"),
    *("pages_answered", "failed_checks"),
}
SITUATION_PREFIX = "situation_"

Fault = tuple[str, str]  # the field, and what is wrong with it


def faults_in(protocol: Protocol) -> Iterator[Fault]:
    yield from style_faults(protocol)
    yield from situation_faults(protocol)
    yield from fixed_question_faults(protocol)
    yield from own_question_faults(protocol)
    yield from check_faults(protocol)
    try:
        Settings(weights=protocol.weights)
    except ValueError as error:
        yield "weights", str(error)


def repeats(field: str, names: Iterable[str]) -> Iterator[Fault]:
    for name, count in Counter(" ".join(name.casefold().split()) for name in names).items():
        if count > 1:
            yield field, f"“{name}” is there {count} times."


def style_faults(protocol: Protocol) -> Iterator[Fault]:
    for number, style in enumerate(protocol.styles, start=1):
        try:
            check_style(style)
        except ValueError as error:
            yield f"styles[{number}]", str(error)
    yield from repeats("styles", (style.name for style in protocol.styles))
    if protocol.trials > MAX_TRIALS:
        yield "trials_per_style", f"That makes {protocol.trials} trials, and the limit is {MAX_TRIALS}."


def situation_faults(protocol: Protocol) -> Iterator[Fault]:
    yield from repeats("factors", (factor.name for factor in protocol.factors))
    for number, factor in enumerate(protocol.factors, start=1):
        yield from repeats(f"factors[{number}].conditions", (each.name for each in factor.conditions))
        yield from repeats(f"factors[{number}].conditions", (each.label for each in factor.conditions))
        if len(factor.conditions) > protocol.ratings_asked:
            yield (
                "ratings_asked",
                f"Covering every condition of {factor.name} takes {len(factor.conditions)}.",
            )
    if protocol.situation == "real" and not protocol.factors:
        yield "situation", "Asking for the real situation takes at least one factor."


def fixed_question_faults(protocol: Protocol) -> Iterator[Fault]:
    if tuple(aim.name for aim in protocol.aims) != AIMS:
        yield "aims", f"They must be {', '.join(AIMS)}, in that order."
    for name, question in {"rating": protocol.rating, "seen": protocol.seen}.items():
        if question.name != name:
            yield f"{name}.name", f"It must be “{name}”."
    scales = {"rating": protocol.rating} | {f"aims[{n}]": aim for n, aim in enumerate(protocol.aims, start=1)}
    for field, question in scales.items():
        if len(question.scale) != 5:
            yield f"{field}.scale", f"It needs five labels, and has {len(question.scale)}."
    if not protocol.seen.choices:
        yield "seen.choices", "It needs some, such as Yes and No."
    for field, question in (scales | {"seen": protocol.seen}).items():
        if question.optional:
            yield f"{field}.optional", "Everyone must answer this question."
        yield from option_faults(field, question, may_screen=False)


def own_question_faults(protocol: Protocol) -> Iterator[Fault]:
    lists = {
        "demographics": protocol.demographics,
        "questions": protocol.questions,
        "checks": protocol.checks,
    }
    for kind, questions in lists.items():
        for number, question in enumerate(questions, start=1):
            if question.name in TAKEN_NAMES or question.name.startswith(SITUATION_PREFIX):
                yield f"{kind}[{number}].name", f"The exports use “{question.name}” already. Choose another."
            yield from option_faults(f"{kind}[{number}]", question, may_screen=kind == "demographics")
    yield from repeats(
        "the names of demographics, questions and checks",
        (question.name for questions in lists.values() for question in questions),
    )


def option_faults(field: str, question: Question, may_screen: bool) -> Iterator[Fault]:
    labels = [label for _, label in question.options()]
    if question.scale and question.choices:
        yield field, "Give it a scale or choices, not both."
    if len(question.scale) == 1 or len(question.scale) > 11:
        yield f"{field}.scale", "A scale has from 2 to 11 points."
    if any(len(label.splitlines()) > 1 for label in labels):
        yield field, "Each answer must fit on one line."
    yield from repeats(field, labels)
    if question.screens_out and not may_screen:
        yield f"{field}.screens_out", "Only the opening questions, the demographics, can screen people out."
    if question.screens_out and question.optional:
        yield f"{field}.optional", "Anyone could skip this question to avoid being screened out."
    for label in set(question.screens_out) - set(labels):
        yield f"{field}.screens_out", f"“{label}” is not one of the answers."


def check_faults(protocol: Protocol) -> Iterator[Fault]:
    for number, check in enumerate(protocol.checks, start=1):
        if check.expected not in (label for _, label in check.options()):
            yield f"checks[{number}].expected", f"“{check.expected}” is not one of the answers."
        if check.position > (pages := protocol.pages()[check.page]):
            yield f"checks[{number}].position", f"The number of {check.page} pages is {pages}."
    if protocol.exclusion.failed_checks > len(protocol.checks):
        yield "exclusion.failed_checks", f"The number of attention checks is only {len(protocol.checks)}."
