"""The real commands, on SQLite alone and with Postgres, Redis and Celery."""

import json
import socket
import stat

import pytest
import requests

from tests.support import services
from tests.support.installation import Installation
from tests.support.visitor import Visitor

STYLES = ["Avg", "Content", "Context-aware", "Per", "Simi", "Simu"]
YESTERDAY = "from datetime import timedelta as t; from django.db.models import F; Participant.objects.update(finished_at=F('finished_at') - t(days=1))"  # noqa: E501


def take_study(installation, slug="films"):
    visitor, texts = Visitor(f"{installation.url}/s/{slug}/"), []
    while visitor.page.step != "done":
        texts.append(visitor.send().text)
    return " ".join(texts)


def test_the_first_start_is_safe_and_says_what_to_do(site):
    assert f"{site.url}/s/films/" in site.log("serve")
    assert requests.get(site.account_link()).status_code == 200
    assert requests.get(f"{site.url}/dashboard/").url.endswith("/dashboard/sign-in/?next=/dashboard/")
    assert site.python("print(User.objects.count(), __import__('django').conf.settings.DEBUG)") == "0 False"
    assert requests.get(f"{site.url}/healthz", headers={"Host": "other.example"}).status_code == 400
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (site.home, site.home / "secret")} == {0}
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", site.port))


def test_a_second_server_does_not_share_the_port(site):
    assert f"Port {site.port} cannot be used" in site.attempt("serve", "--port", site.port).stderr


def test_answers_and_links_survive_a_restart_and_the_export_feeds_the_analysis(install):
    installation = install()
    with installation.serve():
        visitor = Visitor(f"{installation.url}/s/films/")
        visitor.go_to("details")
        account_link = installation.account_link()
    with installation.serve():
        visitor.go_to("done")
        assert installation.account_link() == account_link
    installation.run("simulate", "films", "--participants", 7)
    assert sorted(row["style"] for row in installation.export("films")) == STYLES
    (installation.folder / "simulated.csv").write_text(
        installation.run("export", "films", "--cohort", "simulated")
    )
    report = json.loads(installation.run("analyze", "simulated.csv", "--json"))
    assert report == json.loads(installation.python("print(Report.objects.get().results)"))
    assert report["participants"] == 7


def test_a_celery_worker_plans_the_trials_and_makes_the_nightly_report(tmp_path, postgres_port):
    with services.redis() as redis_url:
        installation = Installation(
            tmp_path, DATABASE_URL=services.new_database(postgres_port), REDIS_URL=redis_url
        )
        # Started together on an empty database, as Compose does.
        with installation.start("worker", "--beat"), installation.serve():
            services.eventually(lambda: " ready." in installation.log("worker"))
            visitor = Visitor(f"{installation.url}/s/films/")
            visitor.go_to("context")
            services.eventually(lambda: "succeeded" in installation.log("worker"))
            visitor.go_to("done")
            installation.python(YESTERDAY)
            services.eventually(
                lambda: "build_report" in installation.log("worker").rpartition("succeeded")[0][-120:]
            )
        assert installation.python("print(Participant.objects.get().planned_by)") == "worker"
        nightly = "r = Report.objects.get(); print(r.occasion, r.participants, bool(r.results))"
        assert installation.python(nightly) == "nightly 1 True"
    assert not (installation.home / "recwhy.sqlite3").exists()


def test_the_papers_study_runs_on_comoda_with_real_context(site, comoda_folder):
    counts = json.loads(site.run("import_dataset", "comoda", comoda_folder, "--noun", "film", "--json"))
    assert (counts["ratings"], counts["users"], counts["items"]) == (2296, 121, 1232)
    site.run("open_study", "comoda", "--dataset", "comoda", "--recommender", "prefiltering")
    assert "Imagine this: you are" in take_study(site, "comoda")
    assert sorted(row["style"] for row in site.export("comoda")) == STYLES
    site.run("simulate", "comoda", "--participants", 3)
    assert "described by its Pearson correlation" in site.python("print(Report.objects.last().methods)")


def test_a_study_runs_on_itm_recs_topics(site, comoda_folder):
    site.run("import_dataset", "topics", comoda_folder.parents[1] / "itm-rec", "--noun", "topic")
    site.run("open_study", "topics", "--dataset", "topics")
    pages = take_study(site, "topics")
    assert ("Topic 1 of 12" in pages, "Semester" in pages, "this film" in pages) == (True, True, False)
    assert sorted(row["style"] for row in site.export("topics")) == [
        each for each in STYLES if each != "Content"
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "nope"], "There is no study named nope."),
        (["simulate", "films", "--participants", "0"], "--participants must be from 1 to 100,000"),
        (["open_study", "films"], "The name films is taken."),
        (["open_study", "x", "--protocol", "missing.toml"], "No such file"),
        (["worker"], "Set REDIS_URL first."),
    ],
)
def test_a_mistake_gets_one_line(site, arguments, message):
    result = site.attempt(*arguments)
    assert (result.returncode, message in result.stderr, result.stderr.count("\n")) == (1, True, 1)
