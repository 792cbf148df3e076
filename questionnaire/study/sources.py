"""Finding the files of a data set in a folder or a zip. A zip is read in place, never unpacked."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import cast

from questionnaire.study.tables.workbooks import ZIP_SIGNATURE
from recommender.datasets import DatasetError

File = Path | zipfile.Path

MOST_MEMBERS = 20_000
MOST_UNPACKED_BYTES = 1_000_000_000
DEEPEST_FOLDER = 4
WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}
TABLE_ENDING = r"\.(csv|tsv|txt|dat|xlsx?|ods)"
RATINGS = rf"(ratings|ldos-comoda(_with_header)?){TABLE_ENDING}|u\.data"
ITEMS = rf"(items|movies|itemstitles){TABLE_ENDING}|u\.item"
OTHER_TABLE = rf"(?!{ITEMS}|readme|licen[cs]e).*{TABLE_ENDING}"


@contextmanager
def opened(path: Path) -> Iterator[File]:
    """A zip as the folder that it holds, and anything else as it is."""
    try:
        if not _is_zip(path):
            yield path
            return
        with zipfile.ZipFile(path) as archive:
            yield path if WORKBOOK_MEMBERS & set(archive.namelist()) else _checked(archive, path.name)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        raise DatasetError(f"{path.name}: The zip or workbook is damaged. Make it again.") from None
    except OSError as error:
        name = Path(error.filename or path).name
        raise DatasetError(f"{name}: The file cannot be read ({error.strerror or error}).") from None


def _is_zip(path: Path) -> bool:
    # By its start, because an .xls file may end with a zip of its colour theme.
    if path.is_dir():
        return False
    with path.open("rb") as file:
        if not file.seekable():
            raise DatasetError(f"{path.name}: A pipe cannot be imported. Save it as a file first.")
        return file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE


def _checked(archive: zipfile.ZipFile, name: str) -> zipfile.Path:
    members = archive.infolist()
    if len(members) > MOST_MEMBERS:
        raise DatasetError(f"{name}: The zip holds more than the limit of {MOST_MEMBERS:,} files.")
    if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
        raise DatasetError(
            f"{name}: The zip unpacks to more than the limit of {MOST_UNPACKED_BYTES // 10**6:,} MB."
        )
    for member in members:
        # Only these two methods stop at the size that a member declares.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise DatasetError(f"{name}: The zip has a password or unusual compression. Make a plain one.")
        if leaves_folder(member.filename):
            raise DatasetError(f"{name}: The zip's member “{member.filename[:60]}” points outside it.")
    return zipfile.Path(archive)


def leaves_folder(name: str) -> bool:
    return name.startswith("/") or ".." in PurePosixPath(name).parts


def find_tables(source: File) -> tuple[File, File | None]:
    """The ratings, and the items if a folder holds them too."""
    if not source.is_dir():
        return source, None
    folder = source
    # A zip usually wraps its files in a folder.
    for _ in range(DEEPEST_FOLDER):
        if ratings := file_in(folder, RATINGS) or file_in(folder, OTHER_TABLE):
            return ratings, file_in(folder, ITEMS)
        inner = [entry for entry in _visible(folder) if entry.is_dir()]
        if len(inner) != 1:
            break
        folder = inner[0]
    raise DatasetError("The folder or zip has no table of ratings, such as ratings.csv.")


def folder_of(file: File) -> File:
    return cast(File, file.parent)


def tables_beside(file: File) -> list[str]:
    return [other.name for other in _matching(folder_of(file), OTHER_TABLE) if other.name != file.name]


def file_in(folder: File, pattern: str) -> File | None:
    found = _matching(folder, pattern)
    if len(found) > 1:
        raise DatasetError(
            f"The folder or zip has both {found[0].name} and {found[1].name}. Give only the one to read."
        )
    return found[0] if found else None


def _matching(folder: File, pattern: str) -> list[File]:
    return [entry for entry in _visible(folder) if re.fullmatch(pattern, entry.name, re.IGNORECASE)]


def _visible(folder: File) -> list[File]:
    """Without what macOS and Excel leave behind."""
    entries: list[File] = [
        entry for entry in folder.iterdir() if not entry.name.startswith((".", "__MACOSX", "~$"))
    ]
    return sorted(entries, key=lambda entry: entry.name)
