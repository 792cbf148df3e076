"""The fonts that a PDF embeds. Importing this module imports matplotlib."""

import tempfile
from functools import cache
from pathlib import Path

import matplotlib
from fontTools import subset  # type: ignore[import-untyped]
from matplotlib.font_manager import FontProperties, findfont, get_font, get_font_names

from analysis.output.charts.drawing import Label, shortened

FONT = "DejaVu Sans"  # Ships with matplotlib, as does fontTools.
# TrueType fonts with Chinese, Japanese or Korean, which are used if they are installed.
_FALLBACKS = ("Droid Sans Fallback", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic")
_COMMON = frozenset([*map(chr, range(0x20, 0x7F)), *map(chr, range(0xA0, 0x100)), *"−–—′…"])


def embeddable(label: Label) -> tuple[str, FontProperties]:
    """The label's text as far as the installed fonts can show it, and those fonts."""
    weight = "bold" if label.bold else "normal"
    if _COMMON.issuperset(label.text):
        return label.text, FontProperties(fname=_small_font(weight), size=label.size)
    text, families = label.text, [_family_with(character) for character in label.text]
    if not all(families):
        # As in the LaTeX tables: a code point says more than an empty box.
        spelled = (c if family else f"[U+{ord(c):04X}]" for c, family in zip(text, families, strict=True))
        text = shortened("".join(spelled), label.room, label.size * (1.13 if label.bold else 1))
    used = list(dict.fromkeys([FONT, *filter(None, families)]))
    # A fallback may have no bold, and matplotlib would log a warning about it.
    return text, FontProperties(family=used, weight=weight if used == [FONT] else "normal", size=label.size)


def _small_font(weight: str) -> Path:
    """The common characters alone. Cutting the whole font down anew for each PDF is most of its cost."""
    path = Path(matplotlib.get_cachedir(), f"recwhy-{matplotlib.__version__}-{len(_COMMON)}-{weight}.ttf")
    if not path.exists():
        options = subset.Options(legacy_kern=True, glyph_names=True, notdef_outline=True)
        options.drop_tables += ["GPOS", "GSUB", "GDEF", "MATH", "FFTM"]
        subsetter = subset.Subsetter(options)
        subsetter.populate(text="".join(_COMMON))
        whole = str(findfont(FontProperties(family=[FONT], weight=weight)))
        with subset.load_font(whole, options) as font, tempfile.TemporaryDirectory(dir=path.parent) as folder:
            subsetter.subset(font)
            font.save(Path(folder, path.name))
            # In one step, so that another process never reads half a font.
            Path(folder, path.name).replace(path)
    return path


@cache
def _family_with(character: str) -> str | None:
    installed = set(get_font_names())
    for family in (name for name in (FONT, *_FALLBACKS) if name in installed):
        if get_font(findfont(family)).get_char_index(ord(character)):
            return family
    return None
