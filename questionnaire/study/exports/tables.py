"""Each table once. The CSV files, the workbook, the codebook and the reports' input follow from it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from questionnaire.models import Participant
from questionnaire.study.cohorts import members
from questionnaire.study.designs import Design
from questionnaire.study.exports import columns as c
from questionnaire.study.exports.columns import Column
from questionnaire.study.exports.records import Person, Shown, batches

Cells = list[list[Any]]  # column by column

OWN_QUESTIONS = frozenset({"demographics", "questions"})
TRIAL_ANSWERS = frozenset({"trials", "explanation", "details", "survey"})


@dataclass(frozen=True)
class Table:
    """A row has its person's `first` columns, then its `own`, then its person's `last`."""

    name: str
    needs: frozenset[str]  # see `batches`
    rows_of: Callable[[Person], Sequence[Any]]
    first: Sequence[Column] = (c.PARTICIPANT,)
    own: Sequence[Column] = ()
    last: Sequence[Column] = ()

    @property
    def columns(self) -> list[Column]:
        return [*self.first, *self.own, *self.last]

    def cells(self, people: list[Person]) -> Cells:
        groups = [self.rows_of(person) for person in people]
        rows = [row for group in groups for row in group]
        owners = [person for person, group in zip(people, groups, strict=True) if group]
        owner_of_row = [place for place, group in enumerate(filter(None, groups)) for _ in group]

        def repeated(column: Column) -> list[Any]:
            return list(map(list(map(column.read, owners)).__getitem__, owner_of_row))

        own = (list(map(column.read, rows)) for column in self.own)
        return [*map(repeated, self.first), *own, *map(repeated, self.last)]


class Rated(NamedTuple):
    position: int
    item: str
    situation: dict[str, str]
    rating: int


def background(design: Design) -> list[Column]:
    """What a finisher's rows say about them."""
    questions, _ = c.own_question_columns(design)
    return [
        c.SQUARE_ROW,
        *c.situation_columns(design, "the target situation"),
        *questions,
        c.FINISHED_AT,
        c.EXCLUDED,
    ]


def responses(design: Design) -> Table:
    return Table(
        "responses",
        TRIAL_ANSWERS | OWN_QUESTIONS,
        lambda person: person.trials if person.finished_at else [],
        own=c.trial_columns(design),
        last=background(design),
    )


def wide(design: Design) -> Table:
    styles, rounds = [style.name for style in design.protocol.styles], design.protocol.trials_per_style
    of_a_trial = c.named(
        c.trial_columns(design), "seconds", "rating_explained", "rating_detailed", "position", "item", "seen"
    )

    def spread(column: Column, style: str, turn: int, suffix: str = "") -> Column:
        # A question's name holds no dot, so none can be the same as this.
        name = f"{column.name}.{style}{suffix}"
        return replace(column, name=name, read=lambda trials: column.read(trials[style][turn]))

    def by_style(person: Person) -> list[dict[str, list[Shown]]]:
        trials: dict[str, list[Shown]] = {style: [] for style in styles}
        for trial in person.trials:
            trials[trial.style].append(trial)
        return [trials] if person.finished_at else []

    own = [
        spread(column, style, turn, f".{turn + 1}" if rounds > 1 else "")
        for column in of_a_trial
        for style in styles
        for turn in range(rounds)
    ]
    own += [spread(column, style, 0) for column in c.survey_columns(design) for style in styles]
    return replace(responses(design), name="wide", rows_of=by_style, own=own)


def first_ratings(person: Person) -> list[Rated]:
    return [
        Rated(position, shown["item"], shown["situation"], answer["rating"])
        for position, shown in enumerate(person.to_rate, start=1)
        if (answer := person.answers.get(("rate", position)))
    ]


def ratings(design: Design) -> Table:
    own = [
        c.number("position", "The rating’s place among the participant’s first ratings, from 1."),
        c.ITEM,
        c.title_column(design),
        c.answer_column(c.asked_on(design, "rate")["rating"], attrgetter("rating")),
        *c.situation_columns(design, "the situation that they imagined for this rating"),
    ]
    return Table("ratings", frozenset({"rate"}), first_ratings, own=own, last=[c.STATUS, c.EXCLUDED])


def participants(design: Design) -> Table:
    questions, checks = c.own_question_columns(design)
    own = [
        *(c.STATUS, c.EXCLUDED, c.CONSENTED_AT, c.FINISHED_AT, c.MINUTES),
        c.number("pages_answered", f"Out of {len(design.steps)}.", lambda person: len(person.answers)),
        c.SQUARE_ROW,
        c.number("seed", "Everything random about their study follows from it."),
        *c.situation_columns(design, "the target situation"),
        *questions,
        *checks,
        c.failed_checks_column(design),
    ]
    return Table(
        "participants", frozenset(step.kind for step in design.steps), lambda person: [person], own=own
    )


def trials(design: Design) -> Table:
    first_shown = c.moment("first_shown_at", "When the explanation was first served. Blank if it never was.")
    return Table(
        "trials",
        TRIAL_ANSWERS | {"evidence"},
        attrgetter("trials"),
        own=[*c.trial_columns(design), first_shown, c.EVIDENCE],
        last=[c.STATUS, c.EXCLUDED],
    )


def payments() -> Table:
    own = [
        c.text("panel_id", "Their id at the recruiting service.", lambda person: person.panel[0]),
        c.text("panel_study", "The study’s id there.", lambda person: person.panel[1]),
        c.text("panel_session", "The session’s id there.", lambda person: person.panel[2]),
        *(c.STATUS, c.CONSENTED_AT, c.FINISHED_AT, c.MINUTES),
        c.number(
            "excluded", "The analysis leaves them out.", lambda person: int(bool(person.excluded)), c.FLAG
        ),
    ]
    return Table("payments", frozenset({"panel"}), lambda person: [person], first=(), own=own)


def data_tables(design: Design) -> list[Table]:
    """All but the payments, which nothing else may hold."""
    return [table(design) for table in (responses, wide, ratings, participants, trials)]


def read_tables(
    design: Design, tables: Sequence[Table], people: QuerySet[Participant] | None = None
) -> Iterator[tuple[Table, Cells]]:
    """Each table's rows, a batch at a time, in one pass over `people` or else the whole cohort."""
    people = members(design.cohort_id).order_by("pk") if people is None else people
    for batch in batches(design, people, {need for table in tables for need in table.needs}):
        for table in tables:
            yield table, table.cells(batch)


def codebook(tables: Sequence[Table]) -> tuple[Table, Cells]:
    own = [
        c.text("table", "", lambda entry: entry[0].name),
        c.text("column", "", lambda entry: entry[1].name),
        c.text("type", "", lambda entry: "text" if entry[1].is_text else "number"),
        c.text("meaning", "", lambda entry: entry[1].meaning),
        c.text("values", "", lambda entry: entry[1].values),
    ]
    entries = [(table, column) for table in tables for column in table.columns]
    cells = [list(map(column.read, entries)) for column in own]
    return Table("codebook", frozenset(), lambda person: [], first=(), own=own), cells
