"""A drawing as SVG or PDF. Importing this module imports matplotlib."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection, PatchCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Circle
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from analysis.output.charts.drawing import WIDTH, Band, Box, Dot, Drawing, Label, Line
from analysis.output.charts.fonts import FONT, embeddable
from analysis.output.markup import plain

# matplotlib's settings and font objects are shared by the whole process.
_ONE_AT_A_TIME = threading.Lock()
_SETTINGS: dict[str, Any] = {
    "pdf.fonttype": 42,  # TrueType: publishers reject the default, Type 3.
    "svg.fonttype": "none",  # Text stays text, so a browser finds a font for any script.
    "svg.hashsalt": "recwhy",  # Otherwise ids are random.
    "text.parse_math": False,
}
_BROWSER_FONTS = "system-ui, Helvetica, Arial, sans-serif"


def render_svg(drawing: Drawing) -> bytes:
    svg = _render(drawing, "svg", {"Date": None, "Creator": None, "Format": None, "Type": None}).decode()
    svg = svg[svg.index("<svg") :]
    # A content security policy that forbids inline styles would turn every shape black.
    svg = re.sub(r"<defs>\s*<style.*?</defs>", "", svg, count=1, flags=re.DOTALL)
    return re.sub(r'(<\w+[^<>]*?) style="([^"]*)"', _style_as_attributes, svg).encode()


def render_pdf(drawing: Drawing) -> bytes:
    return _render(drawing, "pdf", {"CreationDate": None, "Creator": "recwhy"})


def _render(drawing: Drawing, file_format: str, metadata: dict[str, str | None]) -> bytes:
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        # The SVG is only measured with our font. The browser draws it, with its own.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure(figsize=(WIDTH / 72, drawing.height / 72), dpi=72)
        to_page = Affine2D().translate(0, -drawing.top - drawing.height).scale(1 / 72, -1 / 72)
        for layer, artist in enumerate(_artists(drawing, embed_fonts=file_format == "pdf")):
            artist.set(transform=to_page + figure.dpi_scale_trans, zorder=layer)
            figure.add_artist(artist)
        output = io.BytesIO()
        figure.savefig(output, format=file_format, metadata={"Title": plain(drawing.title), **metadata})
    return output.getvalue()


def _artists(drawing: Drawing, embed_fonts: bool) -> Iterator[Artist]:
    boxes = [shape for shape in drawing.shapes if isinstance(shape, Box | Band)]
    lines = [shape for shape in drawing.shapes if isinstance(shape, Line)]
    dots = [shape for shape in drawing.shapes if isinstance(shape, Dot)]
    yield PolyCollection([_corners(box) for box in boxes], facecolors=[box.colour for box in boxes], lw=0)
    yield LineCollection(
        [(line.start, line.end) for line in lines],
        colors=[line.colour for line in lines],
        linewidths=[line.thickness for line in lines],
    )
    yield PatchCollection(
        [Circle((dot.x, dot.y), dot.radius) for dot in dots],
        facecolors=[dot.fill for dot in dots],
        edgecolors=[dot.colour for dot in dots],
        linewidths=0.7,
    )
    yield from (_text(shape, embed_fonts) for shape in drawing.shapes if isinstance(shape, Label))


def _corners(box: Box | Band) -> list[tuple[float, float]]:
    if isinstance(box, Band):
        return [*((box.left, y) for y in box.start), *((box.right, y) for y in reversed(box.end))]
    top, bottom = box.y - box.height / 2, box.y + box.height / 2
    return [(box.left, top), (box.right, top), (box.right, bottom), (box.left, bottom)]


def _text(label: Label, embed_fonts: bool) -> Text:
    if embed_fonts:
        text, font = embeddable(label)
    else:
        weight = "bold" if label.bold else "normal"
        text, font = label.text, FontProperties(family=[FONT], weight=weight, size=label.size)
    baseline = label.y + 0.36 * label.size
    return Text(label.x, baseline, text, color=label.colour, ha=label.align, fontproperties=font)


def _style_as_attributes(tag: re.Match[str]) -> str:
    properties = dict(re.findall(r"([\w-]+): ([^;]+)", tag[2]))
    # matplotlib 3.9 writes the shorthand, for which there is no attribute.
    if font := re.match(r"(?:(\d+) )?([\d.]+px)", properties.pop("font", "")):
        properties |= {"font-weight": font[1] or "400", "font-size": font[2]}
    if "font-size" in properties:
        properties["font-family"] = _BROWSER_FONTS
    properties.pop("white-space", None)
    return tag[1] + "".join(f' {name}="{value}"' for name, value in properties.items())
