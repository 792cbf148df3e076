"""What a report is made of, before it becomes HTML, LaTeX or plain text.

Every string here is plain text, which may carry the marks of `markup`. Each renderer escapes it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class About:
    """What the numbers cannot tell: the study's title, its protocol, and any warning about its data."""

    title: str = "Study report"
    methods: str = ""
    notice: str = ""


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Notice:
    text: str


@dataclass(frozen=True)
class Findings:
    """Plain sentences, each under its topic."""

    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Lines:
    """Lines to be copied one at a time."""

    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    """The first cell names its row. In a short row, the last cell is a remark that spans the rest.

    A table without rows is only its caption and its note, which says why.
    """

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str
    word_columns: tuple[int, ...] = (0,)  # The others hold numbers, and align right.


@dataclass(frozen=True)
class Figure:
    name: str
    caption: str
    alt: str
    width: int  # In CSS pixels, as is the height.
    height: int


@dataclass(frozen=True)
class Group:
    """Blocks that stand side by side where there is room."""

    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Folded:
    """Detail that a page hides until it is asked for."""

    label: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Notice | Findings | Lines | Table | Figure | Group | Folded


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    blocks: Sequence[Block]


def flatten(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks in reading order, for formats that neither fold nor set side by side."""
    for block in blocks:
        if isinstance(block, Group | Folded):
            yield from flatten(block.blocks)
        else:
            yield block
