"""Studies and researchers for tests that run in this process."""

from datetime import timedelta
from functools import cache
from random import Random

import msgspec
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.test import Client

from questionnaire.models import Answer, Dataset, Membership, Participant, State, Study
from questionnaire.study.datasets import store_dataset
from questionnaire.study.designs import design_of
from questionnaire.study.drafting import create_study
from questionnaire.study.opening import change_state
from questionnaire.study.protocol.files import checked_protocol
from questionnaire.study.protocol.starting import paper_protocol
from questionnaire.study.simulation import simulate_participant
from recommender.datasets import FILMS_CREDIT, starter_films
from tests.support.visitor import Visitor

# Ten pages in place of thirty-two.
SHORT = {"ratings_asked": 5, "demographics": [], "styles": [{"name": "Avg"}]}


@cache
def starter_row():
    with transaction.atomic():
        store_dataset("scratch", starter_films(), FILMS_CREDIT, "film")
        row = Dataset.objects.values().get(name="scratch")
        transaction.set_rollback(True)
    return {field: value for field, value in row.items() if field not in ("id", "name")}


def films():
    return Dataset.objects.get_or_create(name="films", defaults=starter_row())[0]


def protocol_fields(language="en", **changes):
    return msgspec.to_builtins(paper_protocol(Dataset(name="films"), language)) | changes


def make_study(slug="films", state=State.OPEN, owner=None, recruitment=None, **changes):
    films()
    study = create_study(slug, checked_protocol(protocol_fields(**changes)), Dataset.objects.all(), owner)
    if recruitment:
        Study.objects.filter(pk=study.pk).update(recruitment=recruitment)
    if state != State.DRAFT:
        change_state(study, state, "tester")
    return study


def add_finishers(study, count, seed=0):
    """Quicker than visiting, and in the cohort that the study enrols into."""
    rng = Random(seed)
    for _ in range(count):
        simulate_participant(design_of(study.enrolling_id), rng)


def visit(link="/s/films/", **options):
    return Visitor(link, Client(), **options)


def let_pass(**duration):
    """Move everything that participants have done so far into the past."""
    gone = timedelta(**duration)
    Participant.objects.update(
        **{field: F(field) - gone for field in ("consented_at", "ready_at", "finished_at")}
    )
    Answer.objects.update(answered_at=F("answered_at") - gone)


def signed_in(name, study=None, role=None, **flags):
    client = Client()
    client.user = User.objects.create(username=name, **flags)
    client.force_login(client.user)
    if study:
        Membership.objects.create(study=study, user=client.user, role=role)
    return client


def text_of(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").main.get_text(" ").split())
