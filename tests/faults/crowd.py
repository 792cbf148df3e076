"""Participants who keep answering over HTTP, and remember what the server acknowledged."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from random import Random
from threading import Event

import requests

from tests.support.services import eventually
from tests.support.studies import SHORT
from tests.support.visitor import Page

SLUG = "short"
PROTOCOL = SHORT | {"styles": [{"name": "Avg"}, {"name": "Per"}]}
AT_ONCE = 4
THINKING_SECONDS = 0.03


class Person:
    """Tries again after an error, but never sends an answer again once it is acknowledged."""

    def __init__(self, crowd, seed):
        self.crowd, self.rng, self.routing = crowd, Random(seed), Random(seed)
        self.acknowledged = {}
        self.path, self.page = f"/s/{SLUG}/", None

    @property
    def token(self):
        return self.path.split("/")[2]

    def attempt(self, method, data):
        assert not self.crowd.called_off.is_set()
        url = self.routing.choice(self.crowd.servers) + self.path
        try:
            response = requests.request(method, url, data=data, allow_redirects=False, timeout=60)
            if response.status_code < 500:
                return [response]
        except requests.RequestException:
            pass
        self.crowd.failures.append(method)
        return None

    def request(self, method, status, data=None):
        [response] = eventually(lambda: self.attempt(method, data), seconds=180)
        assert response.status_code == status, response.text
        return response

    def look(self):
        response = self.request("GET", 200)
        self.page = Page(response.url, response.text, response.status_code, response.headers)
        return self.page.step != "wait"

    def answer(self):
        data = self.page.filled_in(lambda name, values: self.rng.choice(values))
        assert data.get("step") not in self.acknowledged, f"{data['step']} was asked again"
        names = {radio["name"] for radio in self.page.form.select("fieldset input")}
        values = {name: data[name] for name in names}
        timing = None
        if self.page.step == "explanation":
            milliseconds, hidden = self.rng.randrange(1, 10**5), self.rng.randrange(2)
            data |= {"milliseconds": milliseconds, "hidden": hidden}
            timing = (milliseconds / 1000, bool(hidden), data["first_showing"] != "1")
        self.path = self.request("POST", 302, data).headers["Location"]
        if "step" in data:
            self.acknowledged[data["step"]] = (values, timing)

    def go_to(self, step):
        while eventually(self.look, seconds=180) and self.page.step != step:
            time.sleep(THINKING_SECONDS)
            self.answer()
        return self


class Crowd:
    def __init__(self, servers):
        self.servers, self.people, self.failures, self.under_way = servers, [], [], []
        self.first = []
        self.seeds, self.enough, self.called_off = count(), Event(), Event()
        self.pool = ThreadPoolExecutor(AT_ONCE + 1)

    def newcomer(self):
        person = Person(self, next(self.seeds))
        self.people.append(person)
        return person

    def meanwhile(self, action, *arguments):
        self.under_way.append(self.pool.submit(action, *arguments))
        return self.under_way[-1]

    def enrol(self):
        self.first = [self.newcomer().go_to("rate") for _ in range(AT_ONCE)]

    def carry_on(self):
        """From now on they answer, and whoever finishes is followed by someone new."""

        def stream(person):
            person.go_to("done")
            while not self.enough.is_set():
                self.newcomer().go_to("done")

        for person in self.first:
            self.meanwhile(stream, person)
        eventually(lambda: any(person.acknowledged for person in self.first))

    def arrive(self):
        self.enrol()
        self.carry_on()

    def finish(self):
        self.enough.set()
        for each in self.under_way:
            each.result()
        for person in self.people:
            person.go_to("done")


@contextmanager
def crowd_at(servers, query):
    """At the end everyone finishes, and the database must hold just what was acknowledged."""
    crowd = Crowd(servers)
    try:
        yield crowd
        crowd.finish()
    finally:
        crowd.called_off.set()
        crowd.pool.shutdown()
    people = sorted(crowd.people, key=lambda person: person.token)
    given = [(person.token, *answer) for person in people for answer in sorted(person.acknowledged.items())]
    stored = stored_answers(query)
    assert stored == given, [each for each in stored + given if (stored + given).count(each) != 2]
    trials = query(
        """SELECT token, finished_at IS NOT NULL, count(t.id) FROM questionnaire_participant p
        LEFT JOIN questionnaire_trial t ON t.participant_id = p.id GROUP BY p.id"""
    )
    assert sorted(trials) == [(person.token, True, len(PROTOCOL["styles"])) for person in people], trials


def stored_answers(query):
    answers = []
    for token, step, values, timing in query(
        """SELECT token, step || '-' || position, CAST("values" AS text), CAST(timing AS text)
        FROM questionnaire_answer JOIN questionnaire_participant p ON p.id = participant_id"""
    ):
        if timing := json.loads(timing or "null"):
            assert timing["server_seconds"] > 0
            timing = (timing["browser_seconds"], timing["hidden"], timing["reloaded"])
        as_sent = {name: str(value) for name, value in json.loads(values).items()}
        answers.append((token, step, (as_sent, timing)))
    return sorted(answers, key=lambda answer: answer[:2])
