"""What is stored about participants, read a few hundred at a time, so that memory does not grow with them."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from msgspec import Struct, json

from questionnaire.models import Answer, Participant, Trial
from questionnaire.study.designs import Design
from questionnaire.study.timing import Timing

PARTICIPANTS_A_QUERY = 500

Values = dict[str, Any]

# The database hands JSON over as text, because msgspec reads that several times faster than Django does.
decode = json.Decoder().decode
decode_timing = json.Decoder(Timing).decode


class Person(Struct):
    label: str
    excluded: str
    situation: dict[str, str]
    square_row: int | None
    seed: int
    consented_at: datetime
    finished_at: datetime | None
    screened_out_at: datetime | None
    answers: dict[tuple[str, int], Values] = {}  # by step and position
    timings: dict[int, Timing] = {}  # by position
    trials: list["Shown"] = []
    # These two are read only on request.
    to_rate: list[Values] = []
    panel: tuple[str, ...] = ()


class Shown(Struct, gc=False):
    """A trial, with whichever of its answers have been given."""

    explained: Values
    detailed: Values
    survey: Values
    timing: Timing | None
    position: int
    style: str
    item: str
    sentence: str
    rank: int
    predicted: float
    fallbacks: str
    model_version: str
    # Read only on request.
    evidence: str = ""
    first_shown_at: datetime | None = None


def batches(
    design: Design, participants: QuerySet[Participant], needs: Collection[str]
) -> Iterator[list[Person]]:
    """In the queryset's order. Call it within `snapshot()`.

    `needs` names the steps whose answers are wanted, and any of "trials", "evidence" and "panel".
    """
    ids = list(participants.values_list("pk", flat=True))
    steps = {step.kind for step in design.steps if step.questions and step.kind in needs}
    for start in range(0, len(ids), PARTICIPANTS_A_QUERY):
        batch = ids[start : start + PARTICIPANTS_A_QUERY]
        people = read_people(design, batch, needs)
        add_answers(people, steps)
        if "trials" in needs:
            add_trials(people, len(design.protocol.styles), "evidence" in needs)
        yield [people[pk] for pk in batch]


def as_text(field: str) -> Cast:
    return Cast(field, TextField())


def read_people(design: Design, ids: list[int], needs: Collection[str]) -> dict[int, Person]:
    rows = Participant.objects.filter(pk__in=ids)
    people = {
        pk: Person(design.label(pk), "; ".join(filter(None, [by_rule, by_hand])), decode(situation), *rest)
        for pk, by_rule, by_hand, situation, *rest in rows.values_list(
            *("pk", "excluded_by_rule", "excluded_by_hand", as_text("situation"), "square_row", "seed"),
            *("consented_at", "finished_at", "screened_out_at"),
        )
    }
    if "rate" in needs:
        for pk, to_rate in rows.values_list("pk", as_text("to_rate")):
            people[pk].to_rate = decode(to_rate)
    if "panel" in needs:
        for pk, *panel in rows.values_list("pk", "panel_id", "panel_study", "panel_session"):
            people[pk].panel = tuple(panel)
    return people


def add_answers(people: dict[int, Person], steps: set[str]) -> None:
    answers = Answer.objects.filter(participant__in=list(people), step__in=steps)
    for pk, step, position, values, timing in answers.values_list(
        "participant", "step", "position", as_text("values"), as_text("timing")
    ):
        people[pk].answers[step, position] = decode(values)
        if timing:
            people[pk].timings[position] = decode_timing(timing)


def add_trials(people: dict[int, Person], styles: int, with_evidence: bool) -> None:
    extras: list[str | Cast] = [as_text("evidence"), "first_shown_at"] if with_evidence else []
    rows = (
        Trial.objects.filter(participant__in=list(people))
        .order_by("participant", "position")
        .values_list(
            *("participant", "position", "style", "item", "sentence"),
            *("rank", "predicted", "fallbacks", "model_version"),
            *extras,
        )
    )
    unanswered: Values = {}
    surveys: dict[tuple[int, str], Values] = {}
    for row in rows:
        pk, position, style = row[:3]
        person = people[pk]
        answer = person.answers.get
        # The first round shows each style once, and the survey follows its order.
        if position <= styles:
            surveys[pk, style] = answer(("survey", position), unanswered)
        explained, detailed = (
            answer(("explanation", position), unanswered),
            answer(("details", position), unanswered),
        )
        person.trials.append(
            Shown(explained, detailed, surveys[pk, style], person.timings.get(position), *row[1:])
        )
