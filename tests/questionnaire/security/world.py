"""Ann's study with one of everything that has an address, the people around it, and every address."""

import re
from types import SimpleNamespace

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import URLResolver, get_resolver

from questionnaire import background
from questionnaire.models import Invitation, ItemImage, Job, Participant, Role, Upload
from questionnaire.study import reporting
from questionnaire.study.access import invite
from questionnaire.study.datasets import store_dataset
from questionnaire.study.jobs import run_job
from tests.recommender.data import planted
from tests.support.studies import SHORT, add_finishers, make_study, signed_in, visit

TITLE, CODE, PANEL_ID, CELL = "Unpublished idea", "PAYME123", "panel-member-7", "unpublished-rater"
EVALUATION = {"models": ["mean"], "folds": 2, "seed": 0, "list_length": 5, "cold_threshold": 5}
PARAMETER = re.compile(r"\(\?P<(\w+)>.*?\)|<\w+:(\w+)>")


def routes(patterns=None, prefix=""):
    """Every pattern of the URL configuration, as in /s/{slug}/."""
    for each in patterns or get_resolver().url_patterns:
        own = re.sub(r"^\^|\$$|\\Z$", "", str(each.pattern))
        route = prefix + PARAMETER.sub(lambda match: f"{{{match[1] or match[2]}}}", own)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [f"/{route}"]


def address(route, world, **changes):
    ids = {"/participants/": world.person, "/reports/": world.report, "/uploads/": world.upload}
    names = {"/reports/": "report.json", "/exports/": "responses.csv"}
    keys = {"/invitation/": world.invitation, "/images/": "poster"}

    def pick(choices, otherwise):
        return next((value for part, value in choices.items() if part in route), otherwise)

    usual = {
        "slug": "films",
        "cohort": "real",
        "state": "paused",
        "section": "basics" if "/design/" in route else "summary",
        "stem": "evaluation",
        "suffix": "json",
        "token": world.token,
        "pk": pick(ids, world.evaluation),
        "name": pick(names, "private"),
        "key": pick(keys, "0" * 32),
    }
    return route.format(**usual | changes)


def every_row():
    return {
        model.__name__: list(model.objects.order_by("pk").values_list())
        for model in apps.get_models()
        if model._meta.app_label != "contenttypes" and model.__name__ != "Permission"
    }


def build_world(monkeypatch):
    monkeypatch.setattr(background, "run_job", run_job)
    owner, outsider = signed_in("ann"), signed_in("olga", is_superuser=True)
    recruitment = {"panel": "prolific", "exits": {"finished": CODE}}
    study = make_study(owner=owner.user, recruitment=recruitment, title=TITLE, **SHORT)
    make_study("other", owner=outsider.user, **SHORT)
    add_finishers(study, 3)
    report = reporting.order_report(study.enrolling_id)
    reporting.build_report(report.pk)
    invite(study, "Someone", Role.VIEWER, "ann")
    participant = visit(f"/s/films/?PROLIFIC_PID={PANEL_ID}")
    participant.send()
    person = Participant.objects.get(panel_id=PANEL_ID)

    private = store_dataset("private", planted(), owner=owner.user)
    ItemImage.objects.create(dataset=private, key="poster", content=b"")
    owner.post("/dashboard/datasets/private/evaluation/", EVALUATION)
    ratings = SimpleUploadedFile("r.csv", f"user,item,rating\n{CELL},1,4\nbo,1,2\n".encode())
    owner.post("/dashboard/datasets/uploads/new/", {"ratings": ratings})
    monkeypatch.setattr(background, "run_job", lambda job_id: None)
    return SimpleNamespace(
        study=study,
        person=person.pk,
        token=person.token,
        report=report.pk,
        invitation=Invitation.objects.get().key,
        upload=Upload.objects.get().pk,
        evaluation=Job.objects.get(kind="evaluation").pk,
        clients={
            "stranger": Client(),
            "participant": participant.client,
            "outsider": outsider,
            "viewer": signed_in("vic", study, Role.VIEWER),
            "editor": signed_in("eddie", study, Role.EDITOR),
            "owner": owner,
        },
    )
