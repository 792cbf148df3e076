"""Writing a backup. It migrates nothing, so it is as good after an upgrade is installed as before."""

import gzip
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast

from questionnaire.study.backups.layout import (
    APPS,
    FORMAT,
    BackupError,
    Header,
    Rows,
    Table,
    models_after,
    opened,
)
from questionnaire.study.snapshot import snapshot

MOST_ROWS_A_LINE = 500
LAST_ID = {
    "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = %s",
    "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))",
}


def back_up(path: Path) -> Header:
    check_destination(path)
    with TemporaryDirectory(prefix=".recwhy-", dir=path.parent) as folder, snapshot():
        migrations = sorted(
            key for key in MigrationRecorder(connection).applied_migrations() if key[0] in APPS
        )
        if not migrations:
            raise BackupError("The database is empty. Check RECWHY_HOME and DATABASE_URL.")
        models = models_after(migrations)
        tables = {name: table_of(model) for name, model in models.items()}
        header = Header(FORMAT, str(settings.SECRET_KEY), migrations, tables)
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with gzip.GzipFile(filename="", fileobj=file, mode="wb", compresslevel=3) as packed:
                packed.write(msgspec.json.encode(header) + b"\n")
                for name, model in models.items():
                    for rows in rows_of(model, tables[name]):
                        packed.write(msgspec.json.encode(rows) + b"\n")
            file.flush()
            os.fsync(file)
        draft.replace(path)
    return header


def check_destination(path: Path) -> None:
    if not path.parent.is_dir():
        raise BackupError(f"There is no folder {path.parent}.")
    if path.exists() and not is_backup(path):
        raise BackupError("Something other than an earlier backup has that name. Choose another.")


def is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with opened(path):
            return True
    except BackupError:
        return False


def table_of(model: type[Model]) -> Table:
    with connection.cursor() as cursor:
        cursor.execute(LAST_ID[connection.vendor], [model._meta.db_table])
        (last_id,) = cursor.fetchone()
    return Table([field.attname for field in model._meta.fields], model._base_manager.count(), last_id or 0)


def rows_of(model: type[Model], table: Table) -> Iterator[Rows]:
    columns = [
        Cast(name, TextField()) if isinstance(model._meta.get_field(name), JSONField) else name
        for name in table.columns
    ]
    # A table with few rows may have huge ones, such as a data set, so those come one at a time.
    size = min(1 + table.rows // 1000, MOST_ROWS_A_LINE)
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(size)
    while some := list(islice(rows, size)):
        yield Rows(model._meta.db_table, some)
