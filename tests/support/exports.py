"""An awkward study, and reading its exports."""

import csv
import io
from random import Random

from questionnaire.study.answers import find_progress, record_answer
from questionnaire.study.designs import design_of
from questionnaire.study.enrolment import enrol, new_ticket
from questionnaire.study.exports.files import export
from questionnaire.study.planning import plan_trials
from questionnaire.study.recruitment import Arrival
from questionnaire.study.timing import Timing
from tests.support.studies import make_study

AWKWARD = {
    "language": "fr",
    "ratings_asked": 5,
    "trials_per_style": 2,
    "order": "blocked",
    "situation": "real",
    "styles": [{"name": "Avg"}, {"name": "=Général", "kind": "Per"}, {"name": "NA", "kind": "None"}],
    "demographics": [
        {"name": "adult", "prompt": "Majeur ?", "choices": ["Oui", "Non"], "screens_out": ["Non"]}
    ],
    "questions": [
        {"name": "remarks", "prompt": "Un mot sur les $nouns ?", "optional": True},
        {"name": "fun", "prompt": "Amusant ?", "scale": ["Non", "Un peu", "Très"]},
    ],
    "checks": [
        {
            "name": "awake",
            "prompt": "B",
            "choices": ["A", "B"],
            "expected": "B",
            "page": "rate",
            "position": 2,
        }
    ],
}


def awkward_design(**changes):
    return design_of(make_study(**AWKWARD | changes).enrolling_id)


def take_part(design, pages=None, panel_id="", **given):
    """Answer so many pages, or all. Unless `given`, a page at position p gets its pth answer."""
    arrival = Arrival(panel_id, "the-study", f"session-of-{panel_id}") if panel_id else Arrival()
    participant = enrol(design, new_ticket(), arrival, quota=0, rng=Random(1))
    for step in design.steps[:pages]:
        answers = {
            question.name: str(options[(step.position - 1) % len(options)][0])
            for question in step.questions
            if (options := question.options())
        }
        timing = Timing(step.position + 0.5, 9.25, hidden=step.position == 2, reloaded=False)
        progress = find_progress(participant.token)
        record_answer(progress, answers | given, timing if step.kind == "explanation" else None)
        if step.completes_history:
            plan_trials(participant.pk, planned_by="test")
    participant.refresh_from_db()
    return participant


def exported(design, name):
    with export(design, name) as file:
        return file.read()


def rows_in(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def exported_rows(design, name):
    return rows_in(exported(design, name))


def picked(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]
