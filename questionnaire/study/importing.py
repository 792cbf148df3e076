"""Reading a data set from a researcher's files. Importing this module loads pandas."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from questionnaire.study.images import read_images
from questionnaire.study.sources import (
    TABLE_ENDING,
    File,
    file_in,
    find_tables,
    folder_of,
    opened,
    tables_beside,
)
from questionnaire.study.summaries import Choices, Origin
from questionnaire.study.tables import HeaderError, column_name, read_headerless, read_table
from recommender.datasets import Dataset, DatasetError, comoda, from_tables, layouts, movielens
from recommender.datasets.columns import SYNONYMS, LeftOut, as_whole_numbers, find, key
from recommender.datasets.context import factor_names
from recommender.datasets.dataset import CellError
from recommender.datasets.items import tidy_items, with_rated_items
from recommender.datasets.tables import RATING_COLUMNS, folded

if TYPE_CHECKING:  # Reading files needs no database.
    from questionnaire.study.jobs import ReportProgress

Headerless = Mapping[re.Pattern[bytes], Sequence[str]]


@dataclass(frozen=True)
class Reading:
    dataset: Dataset
    origin: Origin
    noun: str
    credit: str
    images: dict[str, bytes]


def read_dataset(ratings: Path, items: Path | None = None, context: Sequence[str] | None = None) -> Dataset:
    """`ratings` is a file, folder or zip. Raises a ValueError whose message is for the researcher.

    What counts as context depends on the values. So read a test file with `datasets.read_test_file`.
    """
    return read_files(ratings, items, Choices(context=None if context is None else list(context))).dataset


def read_files(
    ratings_path: Path, items_path: Path | None, choices: Choices, report: "ReportProgress" = lambda *_: None
) -> Reading:
    with opened(ratings_path) as source:
        ratings_file, items_file = find_tables(source)
        reading = read_tables(ratings_file, items_path or items_file, choices, report)
        if source.is_dir() and not (items_path or items_file):
            reason = "not read. A table of items must be named items, or be given separately"
            reading.origin.left_out += [(name, reason) for name in tables_beside(ratings_file)[:10]]
    return reading


def read_tables(
    ratings_file: File, items_file: File | None, choices: Choices, report: "ReportProgress"
) -> Reading:
    report(0.1, "Reading the ratings")
    try:
        ratings = read_ratings(ratings_file, names_for(choices))
    except HeaderError as error:
        raise DatasetError(f"{error} Name your columns with --user, --item and --rating.") from None
    with cells_named(ratings=(ratings_file, ratings.headers)):
        context, left_out = layouts.choose_context(ratings, choices.context)
    factors = dict(zip(factor_names(context), context, strict=True))

    report(0.4, "Reading the items")
    listed, item_headers, dropped = listed_items(items_file, ratings, left_out)
    left_out |= dropped
    items, unlisted = with_rated_items(listed, ratings.table["item"])
    describing = items_file or ratings_file
    with cells_named(ratings=(ratings_file, ratings.headers | factors), items=(describing, item_headers)):
        items, images, dropped = read_images(items, folder_of(describing), report)
        left_out |= dropped
        report(0.7, "Checking the values")
        dataset = from_tables(with_factors(ratings.table, factors), items)

    files = " and ".join(file.name for file in (ratings_file, items_file) if file)
    origin = Origin(
        sentence=f"Read from {files}, as {ratings.layout}.",
        choices=Choices(**ratings.headers, context=context),
        left_out=list(left_out.items()),
        unlisted_items=len(unlisted),
    )
    credit = comoda.CREDIT if ratings.layout == layouts.COMODA else ""
    return Reading(dataset, origin, layouts.noun_for(ratings, dataset.items), credit, images)


def listed_items(
    file: File | None, ratings: layouts.RatingsTable, unused: LeftOut
) -> tuple[pd.DataFrame | None, dict[str, str], LeftOut]:
    """As `tidy_items` gives them, from their own file or else from the ratings' `unused` columns."""
    id_names = [ratings.headers["item"], *SYNONYMS["item"], "id"]
    table = read_items(file, id_names) if file else layouts.items_within(ratings, unused)
    if table is None:
        return None, {}, {}
    items, headers, left_out = tidy_items(table, id_names if file else ["item"])
    if file and is_comoda_titles(file):
        unrated = ~items["item"].isin(ratings.table["item"])
        items, left_out[f"{unrated.sum():,} titles"] = items[~unrated], "nobody rated these films"
    return items, headers, left_out


def read_like(path: Path, conditions: Mapping[str, Sequence[str]], choices: Choices) -> Dataset:
    """Further ratings, such as a test file, for a data set with these factors, which `choices` imported.

    Nothing is inferred from the values, so few rows read as many would. An absent factor is unknown.
    """
    with opened(path) as source:
        file, _ = find_tables(source)
        ratings = read_ratings(
            file, {role: [*names, *SYNONYMS[role]] for role, names in names_for(choices).items()}
        )
    table = ratings.table.assign(**{"": ""})
    others = ratings.table.columns.drop(RATING_COLUMNS)
    factors = {
        factor: find(others, [header, factor]) or ""
        for factor, header in zip(conditions, choices.context or conditions, strict=True)
    }
    table = with_factors(table, factors)
    for factor in factors:
        spellings = {folded(name): name for name in conditions[factor]}
        table[factor] = table[factor].map(folded).map(spellings).fillna(table[factor])
    with cells_named(ratings=(file, ratings.headers | factors)):
        return from_tables(table, None)


def names_for(choices: Choices) -> dict[str, list[str]]:
    """The headers that the user, the item and the rating may have."""
    return {role: [name] if name else list(SYNONYMS[role]) for role, name in choices.roles().items()}


def read_ratings(file: File, names: Mapping[str, Sequence[str]]) -> layouts.RatingsTable:
    table = read_file(file, list(names.values()), movielens.OLD_RATINGS)
    with cells_named(ratings=(file, {})):
        return layouts.recognise(table, names)


def read_items(file: File, id_names: list[str]) -> pd.DataFrame:
    if not is_comoda_titles(file):
        return read_file(file, [["item", *id_names]], movielens.OLD_FILMS)
    with file.open("rb") as content:
        titles = comoda.titles_from(read_headerless(content, ["item", "title"], ",", file.name))
    metadata, fields = (
        file_in(folder_of(file), f"itemsMetadata{end}{TABLE_ENDING}") for end in ("", "Fields")
    )
    if metadata is None or fields is None:
        return titles
    with metadata.open("rb") as values, fields.open("rb") as names:
        return comoda.described_items(
            titles,
            read_table(values, ["item_id", "field_id", "value"], metadata.name),
            read_table(names, ["id", "value"], fields.name),
        )


def is_comoda_titles(file: File) -> bool:
    return file.name.lower() == "itemstitles.csv"


def read_file(file: File, required: Sequence[Sequence[str]], headerless: Headerless) -> pd.DataFrame:
    """A required column may have any of several names. With none, the header is found by its width."""
    with file.open("rb") as content:
        first_line = content.readline(2000).removeprefix(BOM_UTF8) + b"\n"
    with file.open("rb") as content:
        for pattern, headers in headerless.items():
            if match := pattern.match(first_line):
                return read_headerless(content, headers, match[1].decode(), file.name)
        table = read_table(
            content,
            [names[0] for names in required],
            file.name,
            synonyms={column_name(names[0]): list(map(key, names)) for names in required},
            at_least=1 if required else len(RATING_COLUMNS),
            as_typed=True,
        )
    if table.empty:
        raise DatasetError(f"{file.name}: The table has no rows below its header.")
    return table.apply(as_whole_numbers)


def with_factors(table: pd.DataFrame, factors: Mapping[str, str]) -> pd.DataFrame:
    return table[[*RATING_COLUMNS, *factors.values()]].set_axis([*RATING_COLUMNS, *factors], axis="columns")


@contextmanager
def cells_named(**tables: tuple[File, Mapping[str, str]]) -> Iterator[None]:
    """Name a bad value by its file, and by the header that it has there."""
    try:
        yield
    except CellError as error:
        file, headers = tables[error.table]
        column = headers.get(error.column, error.column)
        raise DatasetError(f"{file.name}, row {error.row}, column “{column}”: {error.problem}") from None
