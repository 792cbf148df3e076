from itertools import count

import pytest

from questionnaire.models import Participant
from tests.support.studies import SHORT, add_finishers, let_pass, make_study, visit

pytestmark = pytest.mark.usefixtures("db", "no_patience")

CHECKS = [
    {
        "name": "first",
        "prompt": "Pick B",
        "choices": ["A", "B"],
        "expected": "B",
        "page": "rate",
        "position": 2,
    },
    {
        "name": "last",
        "prompt": "Pick Low",
        "scale": ["Low", "High"],
        "expected": "Low",
        "page": "survey",
        "position": 1,
    },
]


def reason_after(visitor):
    visitor.go_to("done")
    return Participant.objects.last().exclusion


@pytest.mark.parametrize(
    ("answers", "limit", "reason"),
    [
        ({"first": "B", "last": "1"}, 1, ""),
        ({"first": "B", "last": "2"}, 1, "failed 1 or more attention checks"),
        ({"first": "A", "last": "1"}, 2, ""),
        ({"first": "A", "last": "2"}, 2, "failed 2 or more attention checks"),
        ({"first": "A", "last": "2"}, 0, ""),
    ],
)
def test_failed_checks_exclude_from_the_declared_number(answers, limit, reason):
    make_study(**SHORT, checks=CHECKS, exclusion={"failed_checks": limit})
    assert reason_after(visit(choose=lambda name, values: answers.get(name, values[0]))) == reason


def test_speeding_and_straight_lining_are_each_named():
    make_study(**SHORT, exclusion={"faster_than_minutes": 2.5, "straight_lining": True})
    assert reason_after(visit()) == "finished in under 2.5 min; gave one answer throughout the survey"
    turns = count()
    careful = visit(choose=lambda name, values: values[next(turns) % len(values)])
    careful.go_to("survey")
    let_pass(minutes=3)
    assert reason_after(careful) == ""


def test_simulated_participants_take_their_time_and_pass_the_checks():
    add_finishers(make_study(checks=CHECKS, exclusion={"failed_checks": 1, "faster_than_minutes": 3}), 4)
    assert [each.exclusion for each in Participant.objects.exclude(finished_at=None)] == [""] * 4
