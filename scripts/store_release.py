"""Store a small database as this version writes it, for the tests of later versions to open.

Run it for each release: python -m scripts.store_release
"""

import lzma
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.support import researcher
from tests.support.installation import Installation
from tests.support.visitor import Visitor

RELEASE = Path(__file__).parents[1] / "tests" / "journeys" / "releases" / version("recwhy")
STORE_A_REPORT = """
from questionnaire.study import reporting
reporting.build_report(reporting.order_report(Study.objects.get(slug="films").enrolling_id).pk)
"""


def fill(installation: Installation) -> None:
    """An account, a draft and a report, with four made-up people finished and two halfway."""
    rng = Random(0)
    with installation.serve():
        session = researcher.create_account(installation.account_link())
        new_study = f"{installation.url}/dashboard/studies/new/"
        researcher.submit(session, new_study, slug="draft", dataset="films-fr", language="fr")
        for last_step in ["done", "done", "done", "done", "rate", "details"]:
            visitor = Visitor(f"{installation.url}/s/films/", choose=lambda name, values: rng.choice(values))
            visitor.go_to(last_step)
    installation.python(STORE_A_REPORT)


def main() -> None:
    RELEASE.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        installation = Installation(Path(folder))
        fill(installation)
        (RELEASE / "responses.csv").write_text(installation.run("export", "films"), encoding="utf-8")
        copy = Path(folder, "copy.sqlite3")
        with closing(sqlite3.connect(installation.home / "recwhy.sqlite3", isolation_level=None)) as database:
            database.execute("DELETE FROM django_session")
            database.execute("VACUUM INTO ?", [str(copy)])
        (RELEASE / "recwhy.sqlite3.xz").write_bytes(lzma.compress(copy.read_bytes()))
    print(f"Stored {RELEASE}")


if __name__ == "__main__":
    main()
