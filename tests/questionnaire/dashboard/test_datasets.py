from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from questionnaire import background, middleware
from questionnaire.models import Dataset, Job, Study, Upload
from questionnaire.study.jobs import run_job
from questionnaire.study.staging import discard_abandoned_uploads
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db

NEW = "/dashboard/datasets/uploads/new/"
RATINGS = "user,item,rating,mood\nann,1,4,Sad\nbo,1,2,<i>\n"
ROLES = {"user": "user", "item": "item", "rating": "rating"}


@pytest.fixture
def ann(client, monkeypatch):
    monkeypatch.setattr(background, "run_job", run_job)
    client.force_login(User.objects.create(username="ann"))
    return Visitor(NEW, client)


def upload(visitor, **texts):
    files = [SimpleUploadedFile(f"{name}.csv", text.encode()) for name, text in texts.items()]
    return visitor.fetch(NEW, {"ratings": files})


def imported(visitor):
    page = upload(visitor, ratings=RATINGS, items="item,title\n1,<b>Up</b>\n")
    return visitor.fetch(page.url, ROLES | {"context": "mood", "name": "mine", "noun": "dish", "store": ""})


def test_an_upload_is_previewed_before_anything_is_stored(ann):
    page = upload(ann, moods=RATINGS)

    assert "ann 1 4 Sad bo 1 2 <i>" in page.text
    assert "Ratings 2 Users 2 Rated items 1" in page.text
    assert page.chosen() == {"context": "mood"}
    assert page.soup.select_one('[name="name"]')["value"] == "moods"
    assert not Dataset.objects.exists()


def test_an_import_belongs_to_its_uploader_and_leaves_no_upload(ann):
    page = imported(ann)

    dataset = Dataset.objects.get()
    assert page.url == "/dashboard/datasets/mine/"
    assert "<b>Up</b>" in page.text
    assert (dataset.owner.username, dataset.noun, dataset.factors) == (
        "ann",
        "dish",
        [["mood", ["<i>", "Sad"]]],
    )
    assert not Upload.objects.exists()
    assert "mine 2 ratings by 2 users of 1 item · mood Yours" in ann.fetch("/dashboard/datasets/").text


def test_unknown_headers_are_mapped_in_the_preview(ann):
    page = upload(ann, visits="Our visits\nGuest;Place;Marks;Company\nal;r1;7,5;Kids\n")
    assert "Choose them below" in page.text

    page = ann.fetch(page.url, {"user": "Guest", "item": "Place", "rating": "Marks", "name": "v"})

    assert "Lowest to highest 7.5–7.5" in page.text
    assert page.chosen() == {"context": "Company"}


def test_a_bad_value_or_a_taken_name_is_shown_and_stores_nothing(ann):
    imported(ann)

    assert "r.csv, row 4, column “rating”: “x” is not a number." in upload(ann, r=f"{RATINGS}cy,1,x,\n").text
    assert "Another data set has this name." in imported(ann).text
    assert Dataset.objects.count() == 1


def test_the_page_shows_progress_until_a_worker_is_done(ann, monkeypatch):
    monkeypatch.setattr(background, "run_job", lambda job_id: None)

    page = upload(ann, ratings=RATINGS)

    assert (page.headers["Refresh"], "Waiting for its turn" in page.text) == ("2", True)


def test_another_account_reaches_neither_an_upload_nor_a_data_set(ann, client):
    page, waiting = imported(ann), upload(ann, ratings=RATINGS)
    client.force_login(User.objects.create(username="bo"))

    answers = [client.get(page.url), client.post(f"{page.url}delete/"), client.get(waiting.url)]
    client.post(f"{waiting.url}discard/")

    assert [answer.status_code for answer in answers] == [404, 404, 404]
    assert "mine" not in ann.fetch("/dashboard/datasets/").text
    assert Upload.objects.count() == 1


def test_only_an_own_data_set_that_no_study_uses_is_deleted(ann, client):
    delete = f"{imported(ann).url}delete/"
    study = Study.objects.create(slug="s", dataset=Dataset.objects.get(), protocol="")
    assert "A study uses this data set" in ann.fetch(delete, {}).text

    study.delete()
    Dataset.objects.update(owner=None)
    assert client.post(delete).status_code == 404

    Dataset.objects.update(owner=User.objects.get())
    client.post(delete)
    assert not Dataset.objects.exists()


def test_an_oversized_or_forged_upload_is_refused(ann, monkeypatch):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(User.objects.get())
    assert strict.post(NEW, {"ratings": SimpleUploadedFile("r.csv", b"x")}).status_code == 403

    monkeypatch.setattr(middleware, "MOST_UPLOAD_BYTES", 1000)
    page = upload(ann, ratings=RATINGS * 100)

    assert (page.status, Upload.objects.count()) == (413, 0)


def test_discarded_and_abandoned_uploads_leave_nothing(ann):
    ann.fetch(f"{upload(ann, discarded=RATINGS).url}discard/", {})
    upload(ann, abandoned=RATINGS)
    yesterday = timezone.now() - timedelta(hours=25)
    Upload.objects.update(uploaded_at=yesterday)
    Job.objects.update(ordered_at=yesterday)
    upload(ann, fresh=RATINGS)

    discard_abandoned_uploads()

    assert (Upload.objects.get().ratings_name, Job.objects.count()) == ("fresh.csv", 1)
