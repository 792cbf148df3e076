"""Tables as an Excel workbook. Rows go to disk as they come."""

from collections.abc import Iterable
from itertools import chain
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook

from questionnaire.study.designs import Design
from questionnaire.study.drafting import StudyError
from questionnaire.study.exports.tables import Table, codebook, data_tables, read_tables

EXCEL_ROWS = 1_048_576
EXCEL_CHARACTERS = 32_767


class Sheets:
    """One table's sheet, and those that continue it once it is full."""

    def __init__(self, workbook: Workbook, table: Table) -> None:
        self.workbook, self.table, self.count = workbook, table, 0
        self.start_sheet()

    def start_sheet(self) -> None:
        self.count += 1
        self.sheet = self.workbook.add_worksheet(
            self.table.name + (f" {self.count}" if self.count > 1 else "")
        )
        self.sheet.freeze_panes(1, 1)
        bold = self.workbook.add_format({"bold": True})
        for place, column in enumerate(self.table.columns):
            self.sheet.set_column(place, place, max(len(column.name) + 2, 21 if column.is_text else 8))
            self.sheet.write_string(0, place, column.name, bold)
        self.row = 1

    def append(self, cells: Iterable[Any]) -> None:
        if self.row == EXCEL_ROWS:
            self.start_sheet()
        for place, cell in enumerate(cells):
            if isinstance(cell, str):
                self.write_text(place, cell)
            elif cell is not None:
                self.sheet.write_number(self.row, place, cell)
        self.row += 1

    def write_text(self, place: int, text: str) -> None:
        if len(text) > EXCEL_CHARACTERS:
            raise StudyError(
                f"Excel holds {EXCEL_CHARACTERS:,} characters in a cell, and one in the column "
                f"{self.table.columns[place].name} of {self.table.name} has {len(text):,}. "
                "Take the zip instead."
            )
        if text.startswith("<r>"):
            # XlsxWriter would take it for its own XML and leave it unescaped. In pieces, it is escaped.
            self.sheet.write_rich_string(self.row, place, text[0], text[1], text[2:])
        elif text:
            self.sheet.write_string(self.row, place, text)


def write_workbook(design: Design, file: IO[bytes]) -> None:
    tables = data_tables(design)
    book, entries = codebook(tables)
    with (
        TemporaryDirectory() as folder,
        Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}) as workbook,
    ):
        sheets = {table.name: Sheets(workbook, table) for table in (*tables, book)}
        for table, cells in chain([(book, entries)], read_tables(design, tables)):
            for row in zip(*cells, strict=True):
                sheets[table.name].append(row)
