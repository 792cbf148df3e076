"""Uploads wait in the database until they are imported, discarded or abandoned."""

import io
import zipfile
from collections.abc import Sequence
from datetime import timedelta
from typing import TypeAlias

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.utils import timezone

from questionnaire.models import Job, Upload

Sent: TypeAlias = "UploadedFile[bytes]"

MOST_UPLOAD_BYTES = 100_000_000
TOO_LARGE = (
    f"An upload may be at most {MOST_UPLOAD_BYTES // 10**6} MB. "
    "Zip the files, or import them with recwhy import_dataset."
)
ABANDONED_AFTER = timedelta(days=1)
# In characters, of which a file system's 255 bytes hold this many at worst.
LONGEST_FILE_NAME = 60


def stage_upload(owner: User, ratings: Sequence[Sent], items: "Sent | None") -> Upload:
    """Several files are read like a folder."""
    name, content = _named(ratings[0]) if len(ratings) == 1 else ("upload.zip", _zipped(ratings))
    items_name, items_content = _named(items) if items else ("", b"")
    return Upload.objects.create(
        owner=owner, ratings_name=name, ratings=content, items_name=items_name, items=items_content
    )


def _named(file: Sent) -> tuple[str, bytes]:
    return str(file.name)[-LONGEST_FILE_NAME:], file.read()


def _zipped(ratings: Sequence[Sent]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in ratings:
            archive.writestr(str(file.name), file.read())
    return packed.getvalue()


def uploads_of(owner: User) -> QuerySet[Upload]:
    return Upload.objects.filter(owner=owner).defer("ratings", "items")


def jobs_for(owner: User, upload_id: int) -> QuerySet[Job]:
    return Job.objects.filter(kind="import", owner=owner, arguments__upload=upload_id).order_by("pk")


def discard_upload(owner: User, upload_id: int) -> None:
    uploads_of(owner).filter(pk=upload_id).delete()
    jobs_for(owner, upload_id).delete()  # A preview quotes the file's first rows.


def discard_abandoned_uploads() -> None:
    long_ago = timezone.now() - ABANDONED_AFTER
    Upload.objects.filter(uploaded_at__lt=long_ago).delete()
    Job.objects.filter(kind="import", ordered_at__lt=long_ago).delete()
