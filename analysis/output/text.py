"""Plain text: the summary for a terminal, and the files to paste into a manuscript."""

import unicodedata
from collections.abc import Iterator, Sequence

from analysis.output.document import About, Block, Findings, Heading, Lines, Notice, Paragraph, Table, flatten
from analysis.output.markup import plain, wrap
from analysis.output.sections.drivers import drivers_section
from analysis.output.sections.summary import summary_section
from analysis.results import Report

_COLUMNS = 100
_GAP = "  "
_NARROWEST = 8


def summary_text(report: Report, about: About) -> str:
    """The summary section, and then the exploratory one."""
    notice = [Notice(about.notice)] if about.notice else []
    blocks = [*notice, *summary_section(report, about).blocks]
    text = blocks_text(about.title, blocks)
    if report.exploratory and report.participants:
        drivers = drivers_section(report, about)
        text += "\n" + blocks_text(drivers.title, drivers.blocks)
    return text


def blocks_text(title: str, blocks: Sequence[Block]) -> str:
    """Wrapped to 100 columns."""
    parts = [_underlined(title, "="), *([*_lines(block)] for block in flatten(blocks))]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def unwrapped_text(blocks: Sequence[Block], about: About) -> str:
    """Headings, paragraphs and lines, one to a line, so that they paste cleanly into a word processor."""
    parts = [plain(about.notice)]
    for block in flatten(blocks):
        if isinstance(block, Lines):
            parts.append("\n".join(map(plain, block.items)))
        elif isinstance(block, Heading | Paragraph):
            parts.append(plain(block.text))
    return "\n\n".join(filter(None, parts)) + "\n"


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text):
            yield from _underlined(text, "-")
        case Paragraph(text):
            yield from _wrap(text, _COLUMNS)
        case Notice(text):
            yield from (f"!! {line}" for line in _wrap(text, _COLUMNS - 3))
        case Findings(items):
            for topic, text in items:
                first, *others = _wrap(f"{topic}. {text}", _COLUMNS - 2)
                yield from (f"- {first}", *(f"  {line}" for line in others))
        case Table():
            yield from _wrap(block.caption, _COLUMNS)
            if block.rows:
                yield from _grid(block)
            yield from _wrap(block.note, _COLUMNS)


def _grid(table: Table) -> Iterator[str]:
    widths = _column_widths(table)
    rule = "-" * (sum(widths) + len(_GAP) * (len(widths) - 1))
    yield from (rule, *_row(table, table.header, widths), rule)
    for row in table.rows:
        yield from _row(table, row, widths)
    yield rule


def _column_widths(table: Table) -> list[int]:
    full = [row for row in (table.header, *table.rows) if len(row) == len(table.header)]
    widths = [max(_width(plain(cell)) for cell in column) for column in zip(*full, strict=True)]
    widths[0] = max(widths[0], *(_width(plain(row[0])) for row in table.rows))
    if len(full) <= len(table.rows):
        widths[-1] += max(0, 50 - sum(widths[1:]))  # Room for the remarks.
    # Words wrap and numbers do not, so the widest column of words gives way.
    while sum(widths) + len(_GAP) * (len(widths) - 1) > _COLUMNS:
        widest = max(table.word_columns, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST:
            break
        widths[widest] -= 1
    return widths


def _row(table: Table, row: Sequence[str], widths: list[int]) -> Iterator[str]:
    last = len(row) - 1
    widths = [*widths[:last], sum(widths[last:]) + len(_GAP) * (len(widths) - len(row))]
    left = {*table.word_columns, last} if len(row) < len(table.header) else set(table.word_columns)
    cells = [_wrap(cell, width) for cell, width in zip(row, widths, strict=True)]
    for line in range(max(map(len, cells))):
        texts = (cell[line] if line < len(cell) else "" for cell in cells)
        yield _GAP.join(_pad(text, widths[i], i in left) for i, text in enumerate(texts)).rstrip()


def _pad(text: str, width: int, align_left: bool) -> str:
    padding = " " * (width - _width(text))
    return text + padding if align_left else padding + text


def _underlined(text: str, character: str) -> list[str]:
    lines = _wrap(text, _COLUMNS)
    return [*lines, character * max(map(_width, lines))]


def _wrap(text: str, width: int) -> list[str]:
    return wrap(plain(text), width, _width)


def _width(text: str) -> int:
    """Columns in a terminal, where Chinese takes two a character and an accent none."""
    return sum(
        1 + (unicodedata.east_asian_width(c) in ("W", "F")) for c in text if not unicodedata.combining(c)
    )
