"""Time and peak memory of each export of a large study: python benchmarks/large_study.py [N [FILE ...]]

It fills the study `films` of the installation that RECWHY_HOME and DATABASE_URL name, so name a scratch one.
"""

import os
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import django

RECWHY = Path(sys.executable).with_name("recwhy")
ORIGINALS = 300
RESPONSE_TABLE = """
from questionnaire.study import cohorts, designs, exports, snapshot
with snapshot.snapshot():
    exports.response_table(designs.design_of({0}), cohorts.finishers({0}))
"""


def fill(cohort_id: int, participants: int) -> None:
    """Bring a cohort up to so many finishers: a few hundred simulated ones, and then copies of those."""
    from django.core.management.color import no_style
    from django.db import connection, transaction

    from questionnaire.models import Answer, Participant, Trial
    from questionnaire.study.cohorts import finishers
    from questionnaire.study.designs import design_of
    from questionnaire.study.simulation import simulate_participant

    def copy(model: type, key: str, first: int, last: int, shift: int, **computed: str) -> None:
        names = [field.column for field in model._meta.concrete_fields if field.column != "id"]
        values = {name: f'"{name}"' for name in names} | {key: f"{key} + {shift}"} | computed
        originals = f"SELECT id FROM {Participant._meta.db_table} WHERE cohort_id = {cohort_id}"
        cursor.execute(
            f"""INSERT INTO {model._meta.db_table} ("{'", "'.join(values)}")
            SELECT {", ".join(values.values())} FROM {model._meta.db_table} WHERE {key} IN
            ({originals} AND finished_at IS NOT NULL AND id BETWEEN {first} AND {last}) ORDER BY {key}, id"""
        )

    rng = Random(0)
    ids = finishers(cohort_id).order_by("pk").values_list("pk", flat=True)
    with transaction.atomic(), connection.cursor() as cursor:
        for _ in range(min(participants, ORIGINALS) - ids.count()):
            simulate_participant(design_of(cohort_id), rng)
        while (missing := participants - ids.count()) > 0:
            first, *_, last = sorted(list(ids[:missing]) * 2)
            shift = Participant.objects.latest("pk").pk + 1 - first
            token = f"substr(token, 1, 22) || (1000000000 + id + {shift})"
            copy(Participant, "id", first, last, shift, token=token, panel_id=f"'panel-' || (id + {shift})")
            copy(Answer, "participant_id", first, last, shift)
            copy(Trial, "participant_id", first, last, shift)
        for statement in connection.ops.sequence_reset_sql(no_style(), [Participant]):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # as autovacuum would have, long before a study grew so large


def measure(*arguments: str) -> str:
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(RECWHY, [RECWHY, *arguments], os.environ), 0)
    if status:
        raise SystemExit(f"recwhy {arguments[0]} failed.")
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{seconds:7.1f} s {cpu:7.1f} s of CPU {usage.ru_maxrss / 1024:6.0f} MiB"


def main(participants: int, names: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "questionnaire.settings"
    # In a process of its own, because a child's peak memory starts from its parent's.
    script = f"import runpy; runpy.run_path({__file__!r})['fill']({{}}, {participants})"
    measure("export", "films", "--file", "codebook.csv", "--out", os.devnull)  # creates the database
    django.setup()
    from questionnaire.models import Cohort
    from questionnaire.study.exports.files import FILES

    cohort_id = Cohort.objects.get(study__slug="films", name="simulated").pk
    print(f"{'filling':18}", measure("shell", "-v0", "-c", script.format(cohort_id)), flush=True)
    for name in names or ["response_table", *reversed(FILES)]:
        with TemporaryDirectory() as folder:
            if name in FILES:
                cost = measure("export", "films", "--cohort", "simulated", "--file", name, "--out", folder)
                cost += f" {Path(folder, name).stat().st_size / 1e6:7.1f} MB"
            else:
                cost = measure("shell", "-v0", "-c", RESPONSE_TABLE.format(cohort_id))
        print(f"{name:18}", cost, flush=True)


if __name__ == "__main__":
    if "RECWHY_HOME" not in os.environ:
        raise SystemExit(
            "Set RECWHY_HOME to a scratch folder: this adds simulated participants to its study."
        )
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000, sys.argv[2:])
