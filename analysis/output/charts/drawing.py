"""A chart as a list of shapes, in points from its top left corner.

Charts place their own shapes. So a page knows a chart's size without importing matplotlib, and drawing one
needs no layout pass.
"""

import unicodedata
from dataclasses import dataclass, field, replace

from analysis.output.markup import plain, wrap
from analysis.output.palette import INK, WARNING, WARNING_TINT

WIDTH = 252.0  # 3.5 inches: one column of a journal, and about the width of a phone.
MARGIN = 4.0
FONT_SIZE = 8.0
SMALL = 7.0
LEADING = 9.0


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    y: float  # Of its middle.
    height: float
    colour: str


@dataclass(frozen=True)
class Band:
    """A box whose upper and lower edges may slope."""

    left: float
    right: float
    start: tuple[float, float]  # The two heights at its left.
    end: tuple[float, float]
    colour: str


@dataclass(frozen=True)
class Line:
    start: tuple[float, float]
    end: tuple[float, float]
    colour: str
    thickness: float = 0.6


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    colour: str
    fill: str
    radius: float = 2.3


@dataclass(frozen=True)
class Label:
    x: float
    y: float  # Of its middle.
    text: str
    align: str = "center"
    colour: str = INK
    size: float = FONT_SIZE
    bold: bool = False
    room: float = WIDTH - 2 * MARGIN


Shape = Box | Band | Line | Dot | Label


@dataclass
class Drawing:
    """Boxes and bands lie lowest, then lines, dots and labels."""

    title: str
    caption: str
    alt: str
    shapes: list[Shape] = field(default_factory=list)
    top: float = 0.0  # Negative once a notice stands above the title.
    bottom: float = 20.0

    def __post_init__(self) -> None:
        if not self.shapes:
            title = shortened(plain(self.title), WIDTH - 2 * MARGIN, 10)
            self.add(Label(MARGIN, 9, title, "left", size=8.5, bold=True))

    @property
    def height(self) -> float:
        return self.bottom + MARGIN - self.top

    def add(self, *shapes: Shape) -> None:
        self.shapes.extend(shapes)

    def next_row(self, height: float) -> float:
        """Makes room for a row under those so far, and returns its middle."""
        self.bottom += height
        return self.bottom - height / 2


def with_notice(drawing: Drawing, notice: str) -> Drawing:
    if not notice:
        return drawing
    lines = wrapped(plain(notice), WIDTH - 4 * MARGIN, 1.13 * SMALL)  # Bold type is wider.
    top = -LEADING * len(lines) - 9
    band = Box(0, WIDTH, (top - 3) / 2, -top - 3, WARNING_TINT)
    labels = (
        Label(WIDTH / 2, top + 7.5 + LEADING * row, line, colour=WARNING, size=SMALL, bold=True)
        for row, line in enumerate(lines)
    )
    return replace(drawing, shapes=[*drawing.shapes, band, *labels], top=top)


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """An estimate for DejaVu Sans, the PDF's font, which is wider than those a browser picks for the SVG."""
    return size * sum(map(_character_width, text))


def shortened(text: str, room: float, size: float = FONT_SIZE) -> str:
    """Cuts from the middle, because names that start alike tend to differ at the end."""
    if text_width(text, size) <= room + 1e-6:
        return text
    cuts = (text[: n - n // 3] + "…" + text[len(text) - n // 3 :] for n in range(min(len(text), 120), 0, -1))
    return next((cut for cut in cuts if text_width(cut, size) <= room), "…")


def wrapped(text: str, room: float, size: float = FONT_SIZE) -> list[str]:
    return wrap(text, room, lambda part: text_width(part, size))


def _character_width(character: str) -> float:
    if character in "iljIJ.,:;|!'/ ′":
        return 0.32
    if character in "ftr-()[]":
        return 0.4
    if character in "mwMW@%…—" or unicodedata.east_asian_width(character) in ("W", "F"):
        return 1.0
    if character.isascii() and (character.islower() or character.isdigit()):
        return 0.64
    return 0.72 if character.isalpha() else 0.84
