"""recwhy as a researcher runs it: real commands in processes of their own."""

import csv
import io
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import requests

from tests.support.services import eventually, free_port, running

RECWHY = Path(sys.executable).with_name("recwhy")


class Installation:
    def __init__(self, folder, **settings):
        self.folder = folder
        self.home = folder / "home"
        blank = {"DATABASE_URL": "", "REDIS_URL": "", "RECWHY_URL": ""}
        self.env = os.environ | blank | {"RECWHY_HOME": str(self.home)} | settings
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def attempt(self, *arguments):
        command = [RECWHY, *map(str, arguments)]
        return subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, encoding="utf-8")

    def run(self, *arguments):
        result = self.attempt(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def python(self, code):
        """Run `code` with the models imported, and return what it prints."""
        return self.run("shell", "--verbosity=0", "-c", code).strip()

    def export(self, *arguments):
        return list(csv.DictReader(io.StringIO(self.run("export", *arguments))))

    def log(self, command):
        return (self.folder / f"{command}.log").read_text()

    @contextmanager
    def start(self, command, *arguments):
        with (
            (self.folder / f"{command}.log").open("w") as log,
            running(
                [RECWHY, command, *arguments], env=self.env, cwd=self.folder, stdout=log, stderr=log
            ) as process,
        ):
            yield process

    @contextmanager
    def serve(self, *arguments):
        with self.start("serve", "--port", str(self.port), *arguments) as process:
            eventually(lambda: process.poll() is not None or requests.get(f"{self.url}/healthz").ok)
            assert process.poll() is None, self.log("serve")
            yield process

    def account_link(self):
        return re.search(r"http\S+/first-account/\S+", self.log("serve")).group()
