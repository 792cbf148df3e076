"""Each column once: its name, what the codebook says of it, and how its cells are read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from operator import attrgetter
from typing import Any

from msgspec import json

from analysis.results import NOT_EXCLUDED
from questionnaire.study.designs import Design
from questionnaire.study.exports.records import Person, decode
from questionnaire.study.protocol.rules import SITUATION_PREFIX
from questionnaire.study.protocol.schema import Check, Factor, Question
from recommender.fallbacks import FALLBACKS


@dataclass(frozen=True)
class Column:
    name: str
    meaning: str
    read: Callable[[Any], Any]  # to a cell, which is None when it is blank
    values: str = ""
    is_text: bool = False


def number(name: str, meaning: str, read: Callable[[Any], Any] | None = None, values: str = "") -> Column:
    return Column(name, meaning, read or attrgetter(name), values)


def text(name: str, meaning: str, read: Callable[[Any], Any] | None = None, values: str = "") -> Column:
    return replace(number(name, meaning, read, values), is_text=True)


def moment(name: str, meaning: str) -> Column:
    def read(row: Any) -> str | None:
        when: datetime | None = getattr(row, name)
        return f"{when.isoformat()[:19]}Z" if when else None

    return text(name, meaning, read, "ISO 8601, in UTC")


def named(columns: Iterable[Column], *names: str) -> list[Column]:
    by_name = {column.name: column for column in columns}
    return [by_name[name] for name in names]


def answer_column(question: Question, read: Callable[[Any], Any], name: str = "", lead: str = "") -> Column:
    options = (f"{value} = {label}" if question.scale else label for value, label in question.options())
    meaning = f"{lead} “{question.prompt}”".lstrip()
    return Column(
        name or question.name, meaning, read, " | ".join(options) or "Free text", not question.scale
    )


def asked_on(design: Design, kind: str) -> dict[str, Question]:
    """A page's questions, as participants read them."""
    step = next(step for step in design.steps if step.kind == kind)
    return {question.name: question for question in step.questions}


def title_column(design: Design) -> Column:
    return text("title", "The item’s title.", lambda row: design.items[row.item]["title"])


def situation_columns(design: Design, which: str) -> list[Column]:
    def column(factor: Factor) -> Column:
        values = " | ".join(f"{each.name} = {each.label}" for each in factor.conditions)
        meaning = f"{factor.label}, in {which}."
        return text(
            SITUATION_PREFIX + factor.name, meaning, lambda row: row.situation.get(factor.name), values
        )

    return [column(factor) for factor in design.protocol.factors]


def own_question_columns(design: Design) -> tuple[list[Column], list[Column]]:
    """Of a Person: the demographics and extra questions, and then the attention checks."""

    def column(question: Question, page: tuple[str, int]) -> Column:
        lead = f"Attention check, passed by “{question.expected}”:" if isinstance(question, Check) else ""
        return answer_column(
            question, lambda person: person.answers.get(page, {}).get(question.name), lead=lead
        )

    asked = [(question, (step.kind, step.position)) for step in design.steps for question in step.questions]
    own = [
        each
        for each in asked
        if each[1][0] in ("demographics", "questions") and not isinstance(each[0], Check)
    ]
    return [column(*each) for each in own], [column(*each) for each in asked if isinstance(each[0], Check)]


def failed_checks_column(design: Design) -> Column:
    def read(person: Person) -> int:
        pages = (
            (check, person.answers.get((check.page, check.position))) for check in design.protocol.checks
        )
        return sum(
            check.label_of(page.get(check.name)) != check.expected
            for check, page in pages
            if page is not None
        )

    return number("failed_checks", "How many of the attention checks that they reached they failed.", read)


def survey_columns(design: Design) -> list[Column]:
    """Of a Shown."""

    def column(aim: Question) -> Column:
        return answer_column(aim, lambda trial: trial.survey.get(aim.name), lead="Asked once for the style:")

    asked = asked_on(design, "survey")
    return [column(asked[aim.name]) for aim in design.protocol.aims]


def trial_columns(design: Design) -> list[Column]:
    """Of a Shown. Other programs rely on the order up to `explanation`."""
    details = asked_on(design, "details")
    styles = " | ".join(style.name for style in design.protocol.styles)
    fallbacks = " | ".join(f"{code} = {meaning}" for code, meaning in FALLBACKS.items())
    return [
        text("style", "The explanation style.", values=styles),
        number(
            "seconds",
            "From the explanation’s first paint to the final choice. Blank if the browser did not time it, "
            "or the page was hidden or reloaded.",
            lambda trial: trial.timing and trial.timing.seconds,
        ),
        answer_column(
            details["rating"],
            lambda trial: trial.explained.get("rating"),
            "rating_explained",
            "r, from the explanation alone:",
        ),
        answer_column(
            details["rating"],
            lambda trial: trial.detailed.get("rating"),
            "rating_detailed",
            "r′, from the details:",
        ),
        *survey_columns(design),
        number("position", "The trial’s place among the participant’s trials, from 1."),
        ITEM,
        title_column(design),
        text("explanation", "The exact sentence.", attrgetter("sentence")),
        number(
            "browser_seconds",
            "The browser’s time, even if the page was hidden or reloaded.",
            lambda trial: trial.timing and trial.timing.browser_seconds,
        ),
        number(
            "server_seconds",
            "From first serving the page to receiving its answer, the network included.",
            lambda trial: trial.timing and trial.timing.server_seconds,
        ),
        number(
            "hidden",
            "The page was hidden before the answer.",
            lambda trial: trial.timing and int(trial.timing.hidden),
            FLAG,
        ),
        number(
            "reloaded",
            "The page was shown more than once.",
            lambda trial: trial.timing and int(trial.timing.reloaded),
            FLAG,
        ),
        answer_column(details["seen"], lambda trial: trial.detailed.get("seen")),
        number("rank", "The item’s place in the recommender’s ranking for this participant."),
        number(
            "predicted", "The rating that the recommender predicted.", lambda trial: round(trial.predicted, 3)
        ),
        text("fallbacks", "The fallbacks that recommending needed, joined by |.", values=fallbacks),
        text("model_version", "The fitted model that made the recommendation."),
    ]


def status(person: Person) -> str:
    return "screened_out" if person.screened_out_at else "finished" if person.finished_at else "unfinished"


def minutes(person: Person) -> float | None:
    end = person.screened_out_at or person.finished_at
    return round((end - person.consented_at).total_seconds() / 60, 2) if end else None


def exclusion(person: Person) -> str:
    """A reason such as n/a goes in quotes, or the analysis would read it as “not excluded”."""
    reason = person.excluded
    return f"“{reason}”" if reason and reason.casefold() in NOT_EXCLUDED else reason


FLAG = "0 = No | 1 = Yes"
ITEM = text("item", "The item’s id in the data set.")
PARTICIPANT = text("participant", "The same label in every table and on the dashboard.", attrgetter("label"))
STATUS = text("status", "How far they came.", status, "finished | unfinished | screened_out")
CONSENTED_AT = moment("consented_at", "When they consented.")
FINISHED_AT = moment("finished_at", "When they gave their last answer. Blank if they have not finished.")
MINUTES = number("minutes", "From consent to finishing, or to being screened out.", minutes)
SQUARE_ROW = number("square_row", "Their row of the Williams square, from 0, which orders the styles.")
EXCLUDED = text("excluded", "Why the analysis leaves them out. Blank if it does not.", exclusion)
EVIDENCE = text(
    "evidence",
    "The facts behind the sentence.",
    # Sorted, because each database keeps the keys in an order of its own.
    lambda trial: json.encode(decode(trial.evidence), order="sorted").decode(),
    "JSON",
)
