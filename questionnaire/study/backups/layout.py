"""A backup is gzipped JSON lines: a Header, and then Rows until every table is complete."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = 1
# Sessions and failed sign-ins stay behind.
APPS = {"auth", "contenttypes", "questionnaire"}

Migration = tuple[str, str]


class BackupError(ValueError):
    """Its message is for whoever runs the command."""


class Table(msgspec.Struct):
    columns: list[str]
    rows: int
    last_id: int  # It may be a deleted row's, whose label must not pass to someone else.


class Version(msgspec.Struct):
    recwhy_backup: int


class Header(Version):
    secret: str  # The panel ids of those who withdrew are hashed with it.
    migrations: list[Migration]
    tables: dict[str, Table]

    def contents(self) -> str:
        counted = {"studies": "study", "participants": "participant", "answers": "answer"}
        return ", ".join(
            f"{label}: {self.tables[f'questionnaire_{table}'].rows:,}" for label, table in counted.items()
        )


class Rows(msgspec.Struct):
    """A JSON column is held as its text, which keeps JSON's null apart from SQL's."""

    table: str
    rows: list[list[Any]]


def models_after(migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    """By table, as they were when just these migrations had run."""
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise BackupError(f"It comes from a newer recwhy, which has {'.'.join(unknown[0])}. Upgrade first.")
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models}


@contextmanager
def opened(path: Path) -> Iterator[tuple[Header, Iterator[Rows]]]:
    try:
        with gzip.open(path) as file:
            yield read_header(file), map(msgspec.json.Decoder(Rows).decode, file)
    except (EOFError, zlib.error, gzip.BadGzipFile, msgspec.DecodeError):
        raise BackupError("It is cut short or damaged.") from None


def read_header(file: gzip.GzipFile) -> Header:
    try:
        line = file.readline(1_000_000)
        version = msgspec.json.decode(line, type=Version).recwhy_backup
    except (gzip.BadGzipFile, msgspec.DecodeError, UnicodeDecodeError):
        raise BackupError("It is not a file that `recwhy backup` wrote.") from None
    if version != FORMAT:
        raise BackupError(f"It has format {version}, and this recwhy reads format {FORMAT}. Upgrade first.")
    return msgspec.json.decode(line, type=Header)
