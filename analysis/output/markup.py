"""Italics, bold, subscripts and colour swatches inside ordinary strings.

The marks are Unicode noncharacters, which exist for a program's internal use. So sentences can be built with
f-strings, and nothing that a person types in a style's name, such as `*`, `<i>` or `$`, is taken for markup.
"""

import re
from collections.abc import Callable, Iterator

_OPEN, _SEPARATOR, _CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
_MARKED = re.compile(
    f"{_OPEN}(italic|bold|subscript|hanging|swatch){_SEPARATOR}([^{_OPEN}{_CLOSE}]*){_CLOSE}"
)
# Controls are illegal in XML and act on a terminal; direction overrides would reorder the numbers after them.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]+"
)


def italic(text: str) -> str:
    return _mark("italic", text)


def bold(text: str) -> str:
    return _mark("bold", text)


def subscript(text: str) -> str:
    return _mark("subscript", text)


def hanging(text: str) -> str:
    """Marks after a number that take no room, so that a column of numbers stays aligned."""
    return _mark("hanging", text) if text else ""


def swatch(colour: str) -> str:
    """A dot of colour, which formats without colour leave out."""
    return _mark("swatch", colour)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def spans(text: str) -> Iterator[tuple[str, str]]:
    """Each run of the text with its kind: `plain`, or the name of the function that marked it."""
    start = 0
    for marked in _MARKED.finditer(text):
        yield "plain", printable(text[start : marked.start()])
        yield marked[1], printable(marked[2])
        start = marked.end()
    yield "plain", printable(text[start:])


def plain(text: str) -> str:
    return "".join(run for kind, run in spans(text) if kind != "swatch")


def wrap(text: str, room: float, width_of: Callable[[str], float]) -> list[str]:
    """Breaks plain text at spaces, and inside any word that is longer than a line."""
    lines, used = [""], 0.0
    for character in text:
        used += width_of(character)
        lines[-1] += character
        if used > room + 1e-6 and len(lines[-1]) > 1:
            start, space, word = lines[-1].rpartition(" ")
            lines[-1:] = [start, word] if space else [lines[-1][:-1], character]
            used = width_of(lines[-1])
    return [line for line in lines if line.strip()] or [""]


def _mark(kind: str, text: str) -> str:
    return f"{_OPEN}{kind}{_SEPARATOR}{text}{_CLOSE}"
