"""recwhy, running the paper's study."""

import json
import re
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import repeat
from pathlib import Path

import psutil

from benchmarks.load.participants import Answer
from benchmarks.load.usage import child_named
from tests.support import services
from tests.support.installation import Installation

TOKEN = re.compile(r"/p/(\w+)/")
STORED = """
import json
real = Participant.objects.exclude(cohort__name="simulated")
answers = Answer.objects.filter(participant__in=real)
rows = answers.values_list("participant__token", "step", "position", "values", "timing")
print(json.dumps([list(real.values_list("token", flat=True)), list(rows)]))
"""


class Recwhy:
    name = "recwhy"

    def __init__(self, stack: ExitStack, folder: Path, postgres_port: int | None, processes: int) -> None:
        """Runs until `stack` closes. Without Postgres, it is one `recwhy serve` on SQLite."""
        settings = {}
        if postgres_port:
            settings["DATABASE_URL"] = services.new_database(postgres_port)
            settings["REDIS_URL"] = stack.enter_context(services.redis())
        self.installation = site = Installation(folder, **settings)
        self.port = site.port
        web = stack.enter_context(site.serve("--processes", str(processes)))
        self.servers = {"web": psutil.Process(web.pid)}
        if postgres_port:
            worker = stack.enter_context(site.start("worker", "--beat"))
            services.eventually(lambda: worker.poll() is not None or " ready." in site.log("worker"), 120)
            assert worker.poll() is None, site.log("worker")
            self.servers |= {
                "worker": psutil.Process(worker.pid),
                "Postgres": child_named("postgres"),
                "Redis": child_named("redis-server"),
            }

    def links(self, count: int) -> Iterator[str]:
        return repeat("/s/films/", count)

    def count_lost(self, answers: list[Answer]) -> int:
        """How many of these the database does not hold, value for value."""
        tokens, rows = json.loads(self.installation.python(STORED))
        stored = {(token, None): {} for token in tokens}  # consent is the participant's own row
        for token, step, position, values, timing in rows:
            fields = stored[token, f"{step}-{position}"] = {name: str(each) for name, each in values.items()}
            if timing and timing["browser_seconds"]:
                fields["milliseconds"] = str(round(1000 * timing["browser_seconds"]))
        return sum(
            stored.get((TOKEN.search(redirect)[1], fields.get("step"))) != without_bookkeeping(fields)
            for redirect, fields in answers
        )


def without_bookkeeping(fields: dict[str, str]) -> dict[str, str]:
    return {
        name: fields[name] for name in fields.keys() - {"ticket", "cohort", "step", "first_showing", "hidden"}
    }
