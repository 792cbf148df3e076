"""What participants' pages cost, in things that can be counted."""

from collections import defaultdict
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from questionnaire import background
from questionnaire.models import Participant
from questionnaire.study.planning import plan_trials
from tests.support.installation import Installation
from tests.support.studies import add_finishers, make_study, visit

# For sending a page and getting the next.
QUERIES = {
    "consent": {6},
    "demographics": {3},
    "rate": {3, 4},
    "context": {5},
    "explanation": {5},
    "details": {4, 5},
    "survey": {4, 5},
}


@pytest.mark.parametrize("others", [0, 12])
def test_a_page_takes_the_same_few_queries_however_many_have_taken_part(db, monkeypatch, others):
    add_finishers(make_study(), others)
    monkeypatch.setattr(background, "plan_trials", lambda pk: None)
    visitor, counts = visit(), defaultdict(set)
    while (step := visitor.page.step) != "done":
        if step == "context":
            plan_trials(Participant.objects.last().pk, "test")
        with CaptureQueriesContext(connection) as queries:
            visitor.send()
        counts[step].add(sum(query["sql"].startswith(("SELECT", "INSERT", "UPDATE")) for query in queries))
    assert counts == QUERIES


def test_the_first_page_with_its_assets_is_under_40_kb(db):
    make_study()
    page = visit().page
    assets = [tag.get("href") or tag["src"] for tag in page.soup.select("link, script, img")]
    contents = [Path(finders.find(asset.removeprefix("/static/"))).read_bytes() for asset in assets]
    assert len(assets) == 4
    assert len(page.html.encode()) + sum(map(len, contents)) < 40_000


def test_the_web_server_starts_without_the_heavy_libraries(tmp_path):
    code = (
        "import sys, questionnaire.urls, questionnaire.participant.shortcut;"
        "print(sys.modules.keys() & {'numpy', 'pandas', 'scipy', 'sklearn', 'matplotlib'})"
    )
    assert Installation(tmp_path).python(code) == "set()"
