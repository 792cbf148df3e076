"""`recwhy backup` and `recwhy restore`, between SQLite and Postgres."""

import gzip
import json
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests

from questionnaire import migrations
from tests.support import researcher, services
from tests.support.installation import Installation
from tests.support.visitor import Visitor

IMAGE = "f" * 32
AWKWARD_ROWS = f"""
from django.db.models import JSONField, Value
from django.utils import timezone
first, second = Answer.objects.order_by("pk")[:2]
Answer.objects.filter(pk=first.pk).update(
    timing=Value(None, JSONField()), answered_at="2026-01-02 03:04:05.000001+00:00"
)
Answer.objects.filter(pk=second.pk).update(timing=None)
Job.objects.create(
    kind="import", owner=User.objects.get(), arguments={{"é": ["null", 0.1, 2**53 + 1]}}, progress=1 / 3,
    activity="%s '映画' 🎬\\r\\n\\u2028", done_at=timezone.now(),
)
ItemImage.objects.create(dataset=Dataset.objects.first(), key="{IMAGE}", content=bytes(range(256)))
"""
# Read through the ORM, and so by other means than a backup's.
EVERY_ROW = """
import json
from django.apps import apps
rows = {
    model._meta.label: list(model.objects.order_by("pk").values())
    for model in apps.get_models(include_auto_created=True)
    if model._meta.app_label not in ("sessions", "axes")
}
rows["SQL NULL"] = list(Answer.objects.filter(timing__isnull=True).order_by("pk").values_list("pk"))
rows["JSON null"] = list(Answer.objects.filter(timing=None).values_list("pk"))
print(json.dumps(rows, default=lambda value: value.hex() if hasattr(value, "hex") else value.isoformat()))
"""
LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, editor):
    apps.get_model("questionnaire", "Participant").objects.update(planned_by="LATER")

class Migration(migrations.Migration):
    dependencies = [("questionnaire", "{}")]
    operations = [
        migrations.RunPython(shout),
        migrations.AddField("participant", "later", models.IntegerField(null=True)),
    ]
"""


def every_row(installation):
    return json.loads(installation.python(EVERY_ROW))


def refusal(installation, *arguments):
    result = installation.attempt(*arguments)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """On SQLite, with one participant finished, the next halfway, and the last withdrawn."""
    site = Installation(tmp_path_factory.mktemp("original"))
    with site.serve():
        researcher.create_account(site.account_link())
        Visitor(f"{site.url}/s/films/").go_to("done")
        site.halfway = Visitor(f"{site.url}/s/films/").go_to("details").url.removeprefix(site.url)
        requests.post(Visitor(f"{site.url}/s/films/").go_to("rate").url + "withdraw/").raise_for_status()
    site.python(AWKWARD_ROWS)
    site.backup = site.folder / "original.backup"
    assert "(studies: 1, participants: 2, answers: " in site.run("backup", site.backup)
    return site


def test_a_study_moves_to_postgres_and_back_row_for_row(original, tmp_path_factory, postgres_port):
    postgres = Installation(
        tmp_path_factory.mktemp("moved"), DATABASE_URL=services.new_database(postgres_port)
    )
    postgres.run("restore", original.backup)
    postgres.run("backup", postgres.folder / "moved.backup")
    back = Installation(tmp_path_factory.mktemp("back"))
    back.run("restore", postgres.folder / "moved.backup")

    expected = every_row(original)
    assert (expected["JSON null"], expected["SQL NULL"][0]) == ([[1]], [2])
    assert expected["questionnaire.Answer"][0]["answered_at"] == "2026-01-02T03:04:05.000001+00:00"
    assert every_row(postgres) == expected
    assert every_row(back) == expected
    assert (back.home / "secret").read_text() == (original.home / "secret").read_text()
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600


def test_accounts_images_and_links_work_in_a_restored_installation(original, install):
    site = install()
    with site.serve():
        assert "The database is in use." in refusal(site, "restore", original.backup)
    site.run("restore", original.backup)  # over the starter study
    with site.serve():
        assert "films" in researcher.sign_in(site.url).get(f"{site.url}/dashboard/").text
        assert requests.get(f"{site.url}/images/{IMAGE}.webp").content == bytes(range(256))
        Visitor(site.url + original.halfway).go_to("done")
        Visitor(f"{site.url}/s/films/").go_to("done")
    # The one who withdrew keeps their number.
    finished = "print(*sorted(each.pk for each in Participant.objects.exclude(finished_at=None)))"
    assert site.python(finished) == "1 2 4"
    assert "its own accounts and participants" in refusal(site, "restore", original.backup)


def test_a_backup_is_one_moment_of_a_study_that_people_are_answering(install):
    site, copy = install(), install()

    def keep_answering():
        while not backup.done():
            Visitor(f"{site.url}/s/films/").go_to("done")

    with site.serve(), ThreadPoolExecutor() as pool:
        Visitor(f"{site.url}/s/films/").go_to("done")
        backup = pool.submit(site.run, "backup", copy.folder / "live.backup")
        for each in [backup, pool.submit(keep_answering), pool.submit(keep_answering)]:
            each.result()
    copy.run("restore", "live.backup")  # which checks every count and every foreign key
    saved, final = every_row(copy), every_row(site)
    assert len(saved["questionnaire.Answer"]) >= 32
    assert [row for row in saved["questionnaire.Answer"] if row not in final["questionnaire.Answer"]] == []
    for person in saved["questionnaire.Participant"]:
        answers, trials = (
            sum(row["participant_id"] == person["id"] for row in saved[f"questionnaire.{model}"])
            for model in ("Answer", "Trial")
        )
        assert (answers == 32, trials) == (
            bool(person["finished_at"]),
            6 * (person["square_row"] is not None),
        )


def test_a_bad_file_is_refused_and_changes_nothing(original, install):
    site, whole = install(), original.backup.read_bytes()
    site.run("export", "films")
    before, text = every_row(site), gzip.decompress(whole)
    for content, message in [
        (whole[:-4], "It is cut short or damaged."),
        (gzip.compress(b"".join(text.splitlines(keepends=True)[:-1]), 1), "It is cut short: questionnaire_"),
        (gzip.compress(text.replace(b"2026-01-02T03", b"never"), 1), "damaged in questionnaire_answer"),
        (b"user,item,rating\n", "It is not a file that `recwhy backup` wrote."),
        (gzip.compress(b'{"recwhy_backup": 2}\n'), "It has format 2"),
    ]:
        (site.folder / "bad.backup").write_bytes(content)
        assert message in refusal(site, "restore", "bad.backup")
    assert every_row(site) == before


def test_a_backup_replaces_nothing_but_a_backup_and_needs_an_installation(original, tmp_path):
    assert "Something other than" in refusal(original, "backup", original.home / "recwhy.sqlite3")
    shutil.copy(original.backup, tmp_path / "nightly.backup")
    assert "The database is empty." in refusal(Installation(tmp_path), "backup", "nightly.backup")
    assert (tmp_path / "nightly.backup").read_bytes() == original.backup.read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "nightly.backup"]


def test_an_older_backup_goes_through_the_migrations_and_a_newer_one_is_refused(original, install):
    site = install()
    folder = shutil.copytree(Path(migrations.__file__).parent, site.folder / "later_migrations")
    (folder / "9999_later.py").write_text(LATER_MIGRATION.format(max(folder.glob("0*.py")).stem))
    (site.folder / "later.py").write_text(
        "from questionnaire.settings import *\nMIGRATION_MODULES = {'questionnaire': 'later_migrations'}"
    )
    later = ["--settings=later", f"--pythonpath={site.folder}"]
    site.env["RECWHY_SECRET_KEY"] = "another" * 5
    assert site.attempt("restore", original.backup, *later).stderr.startswith("Set RECWHY_SECRET_KEY to")
    assert site.python("print(*Participant.objects.values_list('planned_by', flat=True))") == "LATER LATER"
    site.run("backup", "later.backup", *later)
    assert "a newer recwhy, which has questionnaire.9999_later" in refusal(
        install(), "restore", site.folder / "later.backup"
    )
