"""Colours. None carries meaning alone: a style is always named, and a grade always has its place."""

import colorsys
import zlib
from collections.abc import Iterable

INK = "#1c2333"
MUTED = "#566074"
LINE = "#e0ded6"
WHITE = "#ffffff"
WARNING = "#7a4a00"
WARNING_TINT = "#fdf2d9"

# From brown through grey to teal, darker towards each end, which red–green colour blindness leaves intact.
DIVERGING = ("#8c510a", "#dfc27d", "#e6e5e0", "#80cdc1", "#0f5c63")

# Okabe and Ito's colours for the paper's styles, and Paul Tol's for any others.
_PAPER_STYLES = {
    "avg": "#0072b2",
    "content": "#e69f00",
    "context-aware": "#009e73",
    "per": "#cc79a7",
    "simi": "#d55e00",
    "simu": "#56b4e9",
}
_OTHERS = (
    *("#332288", "#882255", "#999933", "#44aa99", "#ddcc77", "#aa4499"),
    *("#117733", "#cc6677", "#777777", "#88ccee", "#663333", "#222222"),
)


def style_colours(styles: Iterable[str]) -> dict[str, str]:
    """A colour follows from the style's name, so it changes between reports only to avoid a clash."""
    colours: dict[str, str] = {}
    for style in sorted(styles):
        start = zlib.crc32(style.encode(errors="replace")) % len(_OTHERS)
        choices = (_PAPER_STYLES.get(style.lower()), *_OTHERS[start:], *_OTHERS[:start])
        free = (colour for colour in choices if colour and colour not in colours.values())
        colours[style] = next(free, _spare_colour(len(colours)))
    return colours


def diverging_colour(value: float) -> str:
    """The colour of a value from −1 to 1."""
    stops = (*DIVERGING[:2], "#f6f5f1", *DIVERGING[3:])
    position = 2 * (min(max(value, -1), 1) + 1)
    lower = min(int(position), 3)
    share = position - lower
    pairs = zip(_channels(stops[lower]), _channels(stops[lower + 1]), strict=True)
    return _hex(a + share * (b - a) for a, b in pairs)


def text_colour_on(background: str) -> str:
    red, green, blue = (channel**2.2 for channel in _channels(background))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.21 else WHITE


def _spare_colour(index: int) -> str:
    # Steps of the golden angle never return to a hue.
    return _hex(colorsys.hls_to_rgb(index * 0.381966 % 1, 0.35 + 0.1 * (index % 3), 0.55))


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _hex(channels: Iterable[float]) -> str:
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
