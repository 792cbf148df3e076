"""Time the dashboard's pages and the commands on a study of N: python -m benchmarks.dashboard [N ...]

Each size gets a new installation on SQLite, or on a throwaway Postgres with --postgres.
"""

import argparse
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import services
from tests.support.installation import Installation

PAGES = [
    "", "live/", "participants/", "participants/1/", "results/", "results/behaviour/", "results/survey/",
    "results/fuzzy/", "reports/", "exports/", "../design/", "../preview/", "../team/",
    "sample-size/?measure=trust&difference=0.3&power=0.8&alpha=0.05",
]  # fmt: skip

# Runs inside the installation. A page is timed on its second visit, when a web server would be warm.
MEASURE = """
import time
from random import Random
from urllib.parse import urljoin
from django.test import Client
from benchmarks.large_study import fill
from questionnaire.study import reporting
from questionnaire.study.designs import design_of
from questionnaire.study.simulation import simulate_participant

def timed(label, action):
    start = time.perf_counter()
    action()
    print(f"{{label[:40]:<42}}{{time.perf_counter() - start:8.3f}} s")

cohort = Cohort.objects.get(name="real").pk
fill(cohort, {participants})
client = Client(SERVER_NAME="localhost")
client.force_login(User.objects.create(username="researcher", is_superuser=True))
timed("building the report", lambda: reporting.build_report(reporting.live_report(cohort).pk))

def get(page):
    assert client.get(urljoin("/dashboard/studies/films/real/", page)).status_code == 200, page

for page in {pages}:
    get(page)
    timed(page or "overview", lambda: get(page))
timed("one more participant, start to end", lambda: simulate_participant(design_of(cohort), Random(1)))
"""


def measure(site: Installation, participants: int) -> None:
    site.env["PYTHONPATH"] = str(Path(__file__).parents[1])
    site.run("export", "films")  # sets the database up
    print(f"\n{participants:,} participants")
    print(site.python(MEASURE.format(participants=participants, pages=PAGES)))
    for command in (
        ["export", "films", "--out", "responses.csv"],
        ["analyze", "responses.csv", "--json"],
        ["backup", "backup.zip"],
    ):
        start = time.perf_counter()
        site.run(*command)
        print(f"{'recwhy ' + command[0]:<42}{time.perf_counter() - start:8.3f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[147, 100_000])
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    for size in options.sizes:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            url = services.new_database(stack.enter_context(services.postgres())) if options.postgres else ""
            measure(Installation(folder, DATABASE_URL=url), size)
