"""Previewing and importing an upload. Importing this module loads pandas."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from questionnaire.models import Job, Upload
from questionnaire.study.datasets import shortened, store_reading, summarise
from questionnaire.study.importing import names_for, read_file, read_files
from questionnaire.study.jobs import ReportProgress
from questionnaire.study.sources import File, find_tables, opened
from questionnaire.study.summaries import Choices, Preview
from questionnaire.study.tables import TableError
from recommender.datasets import DatasetError, layouts, movielens
from recommender.datasets.columns import find
from recommender.datasets.tables import RATING_COLUMNS

PREVIEW_ROWS = 5


def import_job(job: Job, report: ReportProgress) -> Preview:
    """Read the upload with the job's `choices`. Keep it if told to `store`, or else describe it.

    A fault in the files is part of the result, because another choice of columns may mend it.
    """
    given = job.arguments
    upload = Upload.objects.filter(pk=given["upload"], owner=job.owner).first()
    if upload is None:
        raise DatasetError("The upload is no longer here. Upload the files again.")
    choices = msgspec.convert(given.get("choices", {}), Choices)
    preview = Preview(choices=choices)
    with TemporaryDirectory() as folder:
        ratings = _written(Path(folder, "ratings"), upload.ratings_name, upload.ratings)
        items = (
            _written(Path(folder, "items"), upload.items_name, upload.items) if upload.items_name else None
        )
        try:
            reading = read_files(ratings, items, choices, report)
            report(0.8, "Finding the styles that the data supports")
            if given.get("store"):
                store_reading(given["name"], reading, given["noun"], given["credit"], job.owner)
                upload.delete()
                return Preview(stored_as=given["name"])
            preview.summary = summarise(reading.dataset, reading.origin)
            preview.noun, preview.credit, preview.choices = (
                reading.noun,
                reading.credit,
                reading.origin.choices,
            )
        except (TableError, DatasetError) as error:
            preview.problem = str(error)
        report(0.9, "Preparing the preview")
        # Whatever stops this has stopped the reading too, and is the problem already.
        with suppress(TableError, DatasetError), opened(ratings) as source:
            _add_columns(preview, find_tables(source)[0])
    return preview


def _written(folder: Path, name: str, content: bytes | memoryview) -> Path:
    folder.mkdir()
    path = folder / Path(name).name
    path.write_bytes(content)
    return path


def _add_columns(preview: Preview, file: File) -> None:
    """The table as it stands, and as much as can be told of which column holds what."""
    names = names_for(preview.choices)
    try:
        table = read_file(file, list(names.values()), movielens.OLD_RATINGS)
    except TableError:
        table = read_file(file, [], movielens.OLD_RATINGS)
    preview.columns = table.columns.tolist()
    preview.rows = table.head(PREVIEW_ROWS).map(shortened).to_numpy().tolist()
    roles = {role: find(table.columns, names[role]) or "" for role in names}
    preview.choices = msgspec.structs.replace(preview.choices, **roles)
    ratings = layouts.recognise(table, names)
    preview.possible_context = ratings.table.columns.drop(RATING_COLUMNS).tolist()
    if preview.choices.context is None:
        preview.choices.context = layouts.choose_context(ratings, None)[0]
    # The form sends them back in this order, which becomes the order of the factors.
    chosen = [name for name in preview.choices.context if name in preview.possible_context]
    preview.possible_context = list(dict.fromkeys(chosen + preview.possible_context))
