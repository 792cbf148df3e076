"""The response table: a row for each trial of each participant who finished."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TextIO

import msgspec
from django.db.models import QuerySet

from questionnaire.models import Answer, Participant, Trial
from questionnaire.study.cohorts import finishers
from questionnaire.study.designs import Design
from questionnaire.study.protocol.rules import SITUATION_PREFIX
from questionnaire.study.timing import Timing

if TYPE_CHECKING:
    import pandas as pd

Row = list[str | int | float | None]

PARTICIPANTS_A_QUERY = 500
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def response_columns(design: Design) -> list[str]:
    protocol = design.protocol
    return [
        *("participant", "style", "seconds", "rating_explained", "rating_detailed"),
        *(aim.name for aim in protocol.aims),
        *("position", "item", "title", "explanation"),
        *("browser_seconds", "server_seconds", "hidden", "reloaded", "seen"),
        *("rank", "predicted", "fallbacks", "model_version", "square_row"),
        *(SITUATION_PREFIX + factor.name for factor in protocol.factors),
        *(question.name for question in protocol.demographics),
        "finished_at",
        "excluded",
    ]


def response_rows(design: Design, participants: QuerySet[Participant]) -> Iterator[Row]:
    # A finisher's rows never change, so fixing who is in makes one snapshot without a long transaction.
    ids = list(participants.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), PARTICIPANTS_A_QUERY):
        yield from rows_of(design, ids[start : start + PARTICIPANTS_A_QUERY])


def rows_of(design: Design, ids: list[int]) -> Iterator[Row]:
    protocol = design.protocol
    answers: dict[int, dict[tuple[str, int], dict[str, Any]]] = defaultdict(dict)
    timings = {}
    for pk, step, position, values, timing in Answer.objects.filter(
        participant__in=ids, step__in=["demographics", "explanation", "details", "survey"]
    ).values_list("participant", "step", "position", "values", "timing"):
        answers[pk][step, position] = values
        if timing:
            timings[pk, position] = msgspec.convert(timing, Timing)

    labels, backgrounds = {}, {}
    for pk, by_rule, by_hand, row, situation, finished_at in Participant.objects.filter(
        pk__in=ids
    ).values_list("pk", "excluded_by_rule", "excluded_by_hand", "square_row", "situation", "finished_at"):
        labels[pk] = design.label(pk)
        backgrounds[pk] = [
            row,
            *(situation[factor.name] for factor in protocol.factors),
            *(answers[pk]["demographics", 1].get(question.name) for question in protocol.demographics),
            f"{finished_at:%Y-%m-%dT%H:%M:%SZ}",
            "; ".join(filter(None, [by_rule, by_hand])),
        ]

    trials = Trial.objects.filter(participant__in=ids).order_by("participant", "position")
    for pk, position, style, item, sentence, rank, predicted, fallbacks, version in trials.values_list(
        "participant",
        "position",
        "style",
        "item",
        "sentence",
        "rank",
        "predicted",
        "fallbacks",
        "model_version",
    ):
        explained, detailed, survey = (
            answers[pk][step, position] for step in ("explanation", "details", "survey")
        )
        timing = timings[pk, position]
        yield [
            *(labels[pk], style, timing.seconds, explained["rating"], detailed["rating"]),
            *(survey[aim.name] for aim in protocol.aims),
            *(position, item, design.items[item]["title"], sentence),
            *(timing.browser_seconds, timing.server_seconds, int(timing.hidden), int(timing.reloaded)),
            *(detailed["seen"], rank, round(predicted, 3), fallbacks, version),
            *backgrounds[pk],
        ]


def response_table(design: Design, participants: QuerySet[Participant]) -> "pd.DataFrame":
    """The columns that the analysis reads."""
    import pandas as pd

    columns = response_columns(design)
    return pd.DataFrame(response_rows(design, participants), columns=columns)


def write_responses(design: Design, file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(response_columns(design))
    # The apostrophe stops a spreadsheet from running text as a formula.
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell for cell in row]
        for row in response_rows(design, finishers(design.cohort_id))
    )
