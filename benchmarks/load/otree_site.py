"""oTree's production server, running the app in otree_project/."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import psycopg2
import requests
from psycopg2.extras import RealDictCursor

from benchmarks.load.participants import Answer
from benchmarks.load.usage import child_named
from tests.support import services

CODE = re.compile(r"/p/(\w+)/")
STORED = """SELECT participant.code, player.* FROM study_player player
JOIN otree_participant participant ON participant.id = player.participant_id"""


class Otree:
    name = "oTree"

    def __init__(self, stack: ExitStack, folder: Path, postgres_port: int, venv: Path) -> None:
        """Runs until `stack` closes."""
        self.port, self.database = services.free_port(), services.new_database(postgres_port)
        self.url = f"http://127.0.0.1:{self.port}"
        # A copy, because oTree writes beside its project.
        project = shutil.copytree(Path(__file__).with_name("otree_project"), folder / "otree")
        (project / "_static").mkdir()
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
        """Creates a session now, so that it is not timed. Single-use links are oTree's cheapest way in."""
        code = self.call("sessions", session_config_name="study", num_participants=count)["code"]
        participants = self.call(f"get_session/{code}")["participants"]
        return iter([f"/InitializeParticipant/{each['code']}" for each in participants])

    def count_lost(self, answers: list[Answer]) -> int:
        """How many of these the database does not hold, value for value."""
        with closing(psycopg2.connect(self.database, cursor_factory=RealDictCursor)) as connection:
            cursor = connection.cursor()
            cursor.execute(STORED)
            players = {row["code"]: row for row in cursor}
        return sum(
            any(str(players[CODE.search(redirect)[1]][name]) != value for name, value in fields.items())
            for redirect, fields in answers
        )
