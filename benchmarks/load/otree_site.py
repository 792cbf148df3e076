"""oTree's production server, running the app in otree_project/."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import psycopg2
import requests
from psycopg2.extras import RealDictCursor

from benchmarks.load.otree_project.settings import ROUNDS
from benchmarks.load.participants import Answer
from benchmarks.load.usage import child_named
from tests.support import services

PAGE_ADDRESS = re.compile(r"/p/(\w+)/\w+/\w+/(\d+)")
STORED = """SELECT participant.code, participant._index_in_pages, player.* FROM {app}_player player
JOIN otree_participant participant ON participant.id = player.participant_id ORDER BY player.round_number"""
# So that a page never pays for the size of its session.
SESSION_SIZE = 20


class Otree:
    name = "oTree"

    def __init__(self, stack: ExitStack, folder: Path, postgres_port: int, venv: Path) -> None:
        """Runs until `stack` closes."""
        self.port, self.database = services.free_port(), services.new_database(postgres_port)
        self.url = f"http://127.0.0.1:{self.port}"
        # A copy, because oTree writes beside its project.
        project = shutil.copytree(Path(__file__).with_name("otree_project"), folder / "otree")
        (project / "_static").mkdir()
        for app in ROUNDS:
            (project / app).mkdir()
            shutil.copy(project / "app.py", project / app / "__init__.py")
        env = {
            "PATH": f"{venv.resolve() / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "DATABASE_URL": self.database,
            "OTREE_PRODUCTION": "1",
        }
        log = stack.enter_context((folder / "otree.log").open("w"))
        options = {"cwd": project, "env": env, "stdout": log, "stderr": log}
        subprocess.run(["otree", "resetdb", "--noinput"], check=True, timeout=120, **options)
        web = stack.enter_context(
            services.running(["otree", "prodserver", f"127.0.0.1:{self.port}"], **options)
        )
        services.eventually(lambda: requests.get(f"{self.url}/api/otree_version", timeout=60).ok)
        self.servers = {"web": psutil.Process(web.pid), "Postgres": child_named("postgres")}

    def call(self, path: str, **arguments: object) -> dict:
        response = requests.post(f"{self.url}/api/{path}", json=arguments, timeout=300)
        response.raise_for_status()
        return response.json()

    def links(self, count: int) -> Iterator[str]:
        """Creates sessions now, so that it is not timed. Single-use links are oTree's cheapest way in."""
        participants = []
        for _ in range(0, count, SESSION_SIZE):
            code = self.call("sessions", session_config_name="study", num_participants=SESSION_SIZE)["code"]
            participants += self.call(f"get_session/{code}")["participants"]
        self.query("ANALYZE")  # as autovacuum would have, before the first arrival
        return iter([f"/InitializeParticipant/{each['code']}" for each in participants])

    def query(self, sql: str) -> list[dict]:
        with closing(psycopg2.connect(self.database, cursor_factory=RealDictCursor)) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            cursor.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def count_lost(self, answers: list[Answer]) -> int:
        """How many of these the database does not hold, value for value."""
        rows = defaultdict(list)  # by participant, one for each page in order
        for app in ROUNDS:
            for row in self.query(STORED.format(app=app)):
                rows[row["code"]].append(row)

        def is_stored(answer: Answer) -> bool:
            code, next_page = PAGE_ADDRESS.search(answer.redirect).groups()
            row = rows[code][int(next_page) - 2]  # pages count from 1
            has_moved_on = row["_index_in_pages"] >= int(next_page)
            return has_moved_on and all(str(row[name]) == value for name, value in answer.fields.items())

        return sum(not is_stored(answer) for answer in answers)
