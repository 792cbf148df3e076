"""Whatever a participant does with their tabs, the first good answer to each page is the one kept."""

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from questionnaire.models import Answer, Participant, Trial
from questionnaire.study.timing import timing_of
from tests.support.studies import SHORT, make_study, visit

STEPS = [*(f"rate-{n}" for n in range(1, 6)), "context-1", "explanation-1", "details-1", "survey-1"]
PICKS = st.integers(0, 4)
TIMES = st.none() | st.integers(0, 10**7)


def step_of(page):
    field = page.soup.select_one('input[name="step"]')
    return field["value"] if field else page.step


class TakingPart(RuleBasedStateMachine):
    """The model is a list of answers, and whether the explanation has been shown yet."""

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.answers, self.first_showing, self.has_withdrawn = [], None, False
        self.tab = self.other_tab = visit()
        self.link = self.tab.send().url
        self.forms, self.last_sent = [], None
        self.check(self.tab.page)

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @property
    def due(self):
        return None if self.has_withdrawn else [*STEPS, "done"][len(self.answers)]

    def check(self, page):
        """Every response shows the page that is due."""
        if self.has_withdrawn:
            assert page.status == 404
            return
        assert (page.status, step_of(page)) == (200, self.due)
        if self.due == "explanation-1":
            self.first_showing = self.first_showing or page
        if self.due != "done":
            self.forms.append(page)

    def send(self, page, pick, milliseconds):
        values = {}

        def choose(name, offered):
            values[name] = offered[pick % len(offered)]
            return values[name]

        self.tab.choose = choose
        response = self.tab.send(page, milliseconds=milliseconds)
        if step_of(page) == self.due:
            timing = None
            if page.step == "explanation":
                seconds = None if milliseconds is None else milliseconds / 1000
                timing = (seconds, page is not self.first_showing)
            self.answers.append((self.due, values, timing))
        self.last_sent = (page, pick, milliseconds)
        self.check(response)

    @initialize(pages=st.sampled_from([6, 0, 4, 5, 8]))
    def get_under_way(self, pages):
        for _ in range(pages):
            self.submit(pick=3, milliseconds=1500)

    @precondition(lambda self: step_of(self.tab.page) in STEPS)
    @rule(pick=PICKS, milliseconds=TIMES)
    def submit(self, pick, milliseconds):
        self.send(self.tab.page, pick, milliseconds)

    @precondition(lambda self: self.tab.page.soup.select("fieldset"))
    @rule(bad=st.sampled_from([None, "", "0", "6", "2.5", "\0"]))
    def submit_something_bad(self, bad):
        page = self.tab.page
        response = self.tab.send(**{page.soup.select_one("fieldset input")["name"]: bad})
        assert bool(response.soup.select(".error-summary")) == (step_of(page) == self.due)
        self.check(response)

    @precondition(lambda self: self.last_sent)
    @rule()
    def repeat(self):
        self.send(*self.last_sent)

    @rule(back=st.integers(1, 12), pick=PICKS, milliseconds=TIMES)
    def go_back_and_submit(self, back, pick, milliseconds):
        self.send(self.forms[-back:][0], pick, milliseconds)

    @rule()
    def reload(self):
        self.check(self.tab.reload())

    @rule()
    def open_second_tab(self):
        self.other_tab, self.tab = self.tab, visit(self.link)
        self.check(self.tab.page)

    @rule()
    def switch_tabs(self):
        self.other_tab, self.tab = self.tab, self.other_tab

    # Not at once, or most runs would have little else to try.
    @precondition(lambda self: len(self.forms) > 12 and not self.has_withdrawn)
    @rule(confirms=st.booleans())
    def withdraw(self, confirms):
        asking = visit(f"{self.link}withdraw/")
        if confirms:
            assert asking.send().step == "withdrawn"
            self.answers, self.has_withdrawn = [], True

    @invariant()
    def the_rows_are_the_models(self):
        stored = []
        for answer in Answer.objects.order_by("pk"):
            values = {name: str(value) for name, value in answer.values.items()}
            timing = answer.timing and (timing_of(answer).browser_seconds, timing_of(answer).reloaded)
            stored.append((f"{answer.step}-{answer.position}", values, timing))
        assert stored == self.answers
        finished = [each.finished_at is not None for each in Participant.objects.all()]
        assert finished == ([] if self.has_withdrawn else [self.due == "done"])
        assert Trial.objects.count() == (self.due in [*STEPS[6:], "done"])


@pytest.mark.usefixtures("db", "no_patience")
def test_any_mix_of_submitting_repeating_going_back_and_withdrawing_keeps_each_first_answer():
    make_study(**SHORT)
    quick = settings(derandomize=True, deadline=None, max_examples=20, stateful_step_count=20, database=None)
    run_state_machine_as_test(TakingPart, settings=quick)
