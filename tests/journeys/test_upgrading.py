"""Every release's stored database opens whole. scripts/store_release.py makes them."""

import csv
import lzma
from pathlib import Path

import pytest

from tests.support import researcher
from tests.support.installation import Installation
from tests.support.visitor import Visitor

RELEASES = Path(__file__).with_name("releases")
ADDRESSES = """
from django.urls import reverse
print(reverse("report", args=["films", "real", Report.objects.get(occasion="requested").pk]))
for token in Participant.objects.filter(finished_at=None).order_by("pk").values_list("token", flat=True):
    print(f"/p/{token}/")
"""


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_a_stored_database_is_migrated_and_opens_whole(release, tmp_path, install, settings):
    site = Installation(tmp_path)
    site.home.mkdir()
    (site.home / "recwhy.sqlite3").write_bytes(lzma.decompress((release / "recwhy.sqlite3.xz").read_bytes()))
    if settings.ON_POSTGRES:  # A backup keeps the old schema, so the migrations then run on Postgres.
        site.run("backup", tmp_path / "old.backup")
        site = install()
        site.run("restore", tmp_path / "old.backup")

    with (release / "responses.csv").open(encoding="utf-8", newline="") as file:
        stored = list(csv.DictReader(file))
    assert len(stored) == 4 * 6
    # A later version may add columns.
    assert [{column: row[column] for column in stored[0]} for row in site.export("films")] == stored

    report, *halfway = site.python(ADDRESSES).split()
    with site.serve():
        session = researcher.sign_in(site.url)
        page = session.get(site.url + report)
        assert (page.status_code, "Refresh" in page.headers, "4 participants" in page.text) == (
            200,
            False,
            True,
        )
        assert "This study is a draft" in session.get(f"{site.url}/dashboard/studies/draft/").text
        assert session.get(f"{site.url}/dashboard/studies/draft/design/").status_code == 200
        visitors = [Visitor(site.url + link) for link in halfway]
        assert [visitor.page.step for visitor in visitors] == ["rate", "details"]
        for visitor in visitors:
            visitor.go_to("done")
    assert len(site.export("films")) == 6 * 6
    assert "Traceback" not in site.log("serve")
