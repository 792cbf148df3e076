"""Reading a backup into a new installation, in one transaction."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import OperationalError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from questionnaire.home import HOME
from questionnaire.models import Dataset, Participant, Study
from questionnaire.study.backups.layout import BackupError, Header, Rows, models_after, opened
from questionnaire.study.first_start import one_at_a_time

# Both databases take these just as the file has them.
PLAIN_FIELDS = (models.CharField, models.TextField, models.JSONField, models.IntegerField, models.ForeignKey)
SET_LAST_ID = {
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = %(table)s",
        "INSERT INTO sqlite_sequence VALUES (%(table)s, %(id)s)",
    ],
    "postgresql": ["SELECT setval(pg_get_serial_sequence(%(table)s, 'id'), %(id)s + 1, false)"],
}


def restore(path: Path) -> Header:
    """Build the tables as they were when it was made, fill them, and migrate them to today's."""
    with opened(path) as (header, lines), one_at_a_time():
        tables = models_after(header.migrations)
        if set(tables) != set(header.tables):
            raise BackupError("Its tables are not those of this recwhy.")
        if is_in_use():
            raise BackupError("The database is in use. Stop the web servers, workers and scheduler first.")
        call_command("migrate", verbosity=0, skip_checks=True)
        check_is_untouched()
        # SQLite can change tables inside a transaction only if its checks were turned off before.
        with connection.constraint_checks_disabled(), transaction.atomic():
            drop_tables()
            last_of_each_app = list(dict(sorted(header.migrations)).items())
            MigrationExecutor(connection).migrate(last_of_each_app)
            with keys_checked_at_the_end():
                fill(tables, header, lines)
            call_command("migrate", verbosity=0, skip_checks=True)
            (HOME / "secret").write_text(header.secret)
    return header


def is_in_use() -> bool:
    """A running process remembers protocols by their ids, and would go on showing the old ones."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT count(*) > 1 FROM pg_stat_activity "
                "WHERE datname = current_database() AND backend_type = 'client backend'"
            )
            return bool(cursor.fetchone()[0])
        cursor.execute("PRAGMA busy_timeout=1000")
        try:
            # Only a lone connection may leave WAL mode. The next one turns it on again.
            cursor.execute("PRAGMA journal_mode=DELETE")
        except OperationalError:
            return True
        return False


def check_is_untouched() -> None:
    held = {
        "accounts": User.objects.all(),
        "participants": Participant.objects.all(),
        "studies": Study.objects.exclude(slug="films"),
        "data sets": Dataset.objects.exclude(name__in=["films", "films-fr"]),
    }
    if found := [name for name, rows in held.items() if rows.exists()]:
        raise BackupError(
            f"This installation has its own {' and '.join(found)}, which would be lost. "
            "Restore into a new RECWHY_HOME or an empty database."
        )


def drop_tables() -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in connection.introspection.django_table_names(only_existing=True):
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")
    MigrationRecorder(connection).flush()


@contextmanager
def keys_checked_at_the_end() -> Iterator[None]:
    """Studies and cohorts refer to each other, so no order of tables would pass."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            yield
            connection.check_constraints()
            return
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        yield
        # And from here on, because Postgres will not alter a table that has checks pending.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def fill(tables: dict[str, type[models.Model]], header: Header, lines: Iterator[Rows]) -> None:
    counts: Counter[str] = Counter()
    for line in lines:
        try:
            insert(tables[line.table], header.tables[line.table].columns, line.rows)
        except (LookupError, TypeError, ValidationError):  # gzip's own check comes only at the end
            raise BackupError(f"It is damaged in {line.table}.") from None
        counts[line.table] += len(line.rows)
    with connection.cursor() as cursor:
        for name, table in header.tables.items():
            if counts[name] != table.rows:
                raise BackupError(f"It is cut short: {name} has {counts[name]:,} of {table.rows:,} rows.")
            for statement in SET_LAST_ID[connection.vendor]:
                cursor.execute(statement, {"table": name, "id": table.last_id})


def insert(model: type[models.Model], names: list[str], rows: list[list[Any]]) -> None:
    # Not bulk_create, which would parse each JSON text only to write it again.
    by_name = {field.attname: field for field in model._meta.fields}
    if set(names) != set(by_name):
        raise BackupError(f"Its {model._meta.db_table} has other columns than this recwhy's.")
    fields = [by_name[name] for name in names]
    for index, field in enumerate(fields):
        if not isinstance(field, PLAIN_FIELDS):
            for row in rows:
                row[index] = field.get_db_prep_save(field.to_python(row[index]), connection)
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES {places}",
            [value for row in rows for value in row],
        )
