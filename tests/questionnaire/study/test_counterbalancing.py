from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from questionnaire.models import Participant, Trial
from questionnaire.study.counterbalancing import trial_order, williams_square
from questionnaire.study.exclusion import exclude_by_hand
from questionnaire.study.protocol.files import checked_protocol
from questionnaire.study.simulation import simulate
from questionnaire.study.situations import covering_situations
from tests.support.studies import SHORT, add_finishers, let_pass, make_study, protocol_fields, visit

TWO_STYLES = SHORT | {"styles": [{"name": "Avg"}, {"name": "Per"}]}


def rows():
    return list(Participant.objects.order_by("pk").values_list("square_row", flat=True))


@pytest.mark.parametrize("size", range(2, 21))
def test_every_style_takes_every_position_and_follows_every_other_equally_often(size):
    square = williams_square(size)
    places = Counter(place for row in square for place in enumerate(row))
    neighbours = Counter(pair for row in square for pair in pairwise(row))
    each = 2 if size % 2 else 1
    assert (len(places), set(places.values())) == (size * size, {each})
    assert (len(neighbours), set(neighbours.values())) == (size * (size - 1), {each})


def test_each_round_takes_the_next_row():
    assert williams_square(4)[3] == [3, 0, 2, 1]
    assert trial_order(styles=4, rounds=2, row=3) == [3, 0, 2, 1, 4, 5, 7, 6]


@pytest.mark.parametrize("seed", range(20))
def test_twelve_situations_share_out_each_factors_conditions_evenly(seed):
    situations = covering_situations(checked_protocol(protocol_fields()), Random(seed))
    counts = {name: sorted(Counter(each[name] for each in situations).values()) for name in situations[0]}
    assert counts == {
        "physical": [6, 6],
        "mood": [4, 4, 4],
        "location": [4, 4, 4],
        "weather": [2, 2, 2, 3, 3],
    }


def test_twelve_participants_fill_the_square_twice(db):
    add_finishers(make_study(), 12)
    assert Counter(rows()) == dict.fromkeys(range(6), 2)
    assert set(Counter(Trial.objects.values_list("position", "style")).values()) == {2}


@pytest.mark.usefixtures("db", "no_patience")
def test_a_row_is_held_while_its_participant_is_active_and_freed_when_they_drop_out():
    make_study(**TWO_STYLES)
    visit().go_to("explanation")
    visit().go_to("done")
    assert sorted(rows()) == [0, 1]
    for _ in range(4):
        let_pass(minutes=31)
        visit().go_to("explanation")
        assert rows()[-1] == rows()[0]


def test_the_excluded_free_their_row_and_the_simulated_hold_none(db):
    study = make_study(**TWO_STYLES)
    add_finishers(study, 1)
    for seed in range(1, 5):
        exclude_by_hand(Participant.objects.filter(cohort=study.enrolling).last(), "a test")
        simulate(study, 1, Random(seed), "tester", lambda *_: None)
        add_finishers(study, 2 if seed == 1 else 1, seed)
    real = list(study.enrolling.participants.order_by("pk").values_list("square_row", flat=True))
    assert real[2:] == [1 - real[1]] * 4
