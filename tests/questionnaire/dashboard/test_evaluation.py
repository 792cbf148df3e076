import json
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User

from questionnaire import background
from questionnaire.models import Job
from questionnaire.study.datasets import store_dataset
from questionnaire.study.jobs import run_job
from recommender.scorers import DEFAULT_SCORER, scorer_names
from tests.recommender.data import dataset_of, planted, ratings_of

pytestmark = pytest.mark.django_db

URL = "/dashboard/datasets/mine/evaluation/"
ORDER = {"models": ["biases", "mean"], "folds": 2, "seed": 0, "list_length": 5, "cold_threshold": 5}


@pytest.fixture(autouse=True)
def ann(client, monkeypatch):
    monkeypatch.setattr(background, "run_job", lambda job_id: None)
    user = User.objects.create_user("ann")
    client.force_login(user)
    return user


def page(response):
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser").main


def evaluated(client, dataset, **changes):
    store_dataset("mine", dataset)
    client.post(URL, ORDER | changes)
    run_job(Job.objects.get().pk)
    return page(client.get(URL))


def test_opening_the_page_offers_every_recommender_and_starts_nothing(client):
    store_dataset("mine", planted())
    assert [box["value"] for box in page(client.get(URL)).select("input[checked]")] == list(scorer_names())
    assert not Job.objects.exists()


def test_the_page_refreshes_until_the_one_job_is_done(client):
    store_dataset("mine", planted())
    client.post(URL, ORDER)
    waiting = client.post(URL, ORDER, follow=True)
    assert (waiting["Refresh"], len(page(waiting).select("progress"))) == ("2", 1)
    run_job(Job.objects.get().pk)
    assert "Refresh" not in client.get(URL)


def test_the_page_its_charts_and_its_files_show_the_same_result(client):
    main = evaluated(client, planted())
    text, figures = (client.get(link["href"]) for link in main.select(".downloads a"))
    error = f"{json.loads(figures.content)['models']['biases']['rmse']:.3f}"
    assert main.dd.text.startswith(f"biases has the lowest error, RMSE {error}.")
    assert "and is behind in 2 of 2 folds" in main.dd.text
    assert " ".join(main.dd.text.split()) in " ".join(text.text.split())
    # No user is little known, so they have no trade-off to draw.
    charts = [client.get(image["src"]) for image in main.select("img")]
    assert [chart["Content-Type"] for chart in charts] == ["image/svg+xml"] * 7
    assert f">{error}<" in charts[0].text
    assert client.get(main.img["src"].replace(".svg", ".pdf")).content.startswith(b"%PDF")
    assert client.get(main.img["src"].replace("error", "absent")).status_code == 404
    assert not main.select(".report-notice")


def test_ratings_that_say_nothing_get_a_warning(client):
    dataset = planted()
    main = evaluated(client, replace(dataset, ratings=dataset.ratings.assign(rating=3.0)))
    assert "close to arbitrary" in main.select_one(".report-notice").text
    assert {client.get(image["src"]).status_code for image in main.select("img")} == {200}


def test_the_smallest_data_set_has_a_page_with_reasons_for_its_gaps(client):
    main = evaluated(client, dataset_of(ratings_of(ann={"a": 1, "b": 2})), models=[DEFAULT_SCORER])
    assert "because the items have no attributes to compare" in main.text
    assert "nan" not in main.text.lower().split()


def test_a_failure_is_shown_with_the_form(client):
    main = evaluated(client, dataset_of(ratings_of(ann={"a": 1, "b": 2})), folds=3)
    assert main.select_one("[role=alert]").text.startswith("3 folds need 3 different pairs")
    assert main.select_one("[name=folds]")["value"] == "3"


@pytest.mark.parametrize("change", [{"models": []}, {"models": ["svd"]}, {"folds": 21}, {"seed": "x"}])
def test_bad_settings_start_nothing(client, change):
    store_dataset("mine", planted())
    assert len(page(client.post(URL, ORDER | change)).select(".errorlist")) == 1
    assert not Job.objects.exists()


def test_another_account_sees_neither_a_private_data_set_nor_a_result(client, ann):
    chart = evaluated(client, planted()).img["src"]
    store_dataset("private", planted(), owner=ann)
    client.force_login(User.objects.create_user("bob"))
    assert client.get(chart).status_code == 404
    assert client.post(URL.replace("mine", "private"), ORDER).status_code == 404
