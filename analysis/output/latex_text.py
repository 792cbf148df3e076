"""Any text as LaTeX source that is pure ASCII, and that prints as it was typed."""

import re
import unicodedata

from analysis.output.markup import spans

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi . pi rho varsigma sigma tau "
    "upsilon varphi chi psi omega"
)
_SYMBOLS = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    # At the start of a row, a bare [ or * would be read as part of the \\ before it.
    **{character: f"{{{character}}}" for character in "[]*"},
    **{chr(ord("α") + i): f"$\\{name}$" for i, name in enumerate(_GREEK.split()) if name != "."},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": "$<$", ">": "$>$", "|": "$|$", '"': r"\textquotedbl{}", "`": r"\textasciigrave{}"},
    **{"−": "$-$", "′": "$'$", "²": "$^2$", "×": r"$\times$", "≤": r"$\leq$", "≥": r"$\geq$", "±": r"$\pm$"},
    **{"–": "{--}", "—": "{---}", "‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}", "…": r"\dots{}"},
    **{"\xa0": "~", "·": r"$\cdot$", "°": r"$^\circ$", "¿": "{?`}", "¡": "{!`}", "£": r"\pounds{}"},
    **{"÷": r"$\div$", "\u202f": r"\,", "\u2007": "~"},
    **{"«": r"\guillemotleft{}", "»": r"\guillemotright{}", "€": r"\texteuro{}", "§": r"\S{}"},
    **{"ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}", "Ø": r"\O{}"},
    **{"ł": r"\l{}", "Ł": r"\L{}", "đ": r"\dj{}", "Đ": r"\DJ{}", "ð": r"\dh{}", "þ": r"\th{}", "ı": r"\i{}"},
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        "`'^~=u.\"rHvdck", strict=True)
)  # fmt: skip
_COMMANDS = {
    "plain": "{}",
    "italic": r"\textit{{{}}}",
    "bold": r"\textbf{{{}}}",
    "hanging": r"\rlap{{$^{{{}}}$}}",
    "subscript": "$_\\mathrm{{{}}}$",
}
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_LONGEST_WORD = 24


def latex(text: str) -> str:
    """Marked-up text as LaTeX."""
    return "".join(_COMMANDS[kind].format(_escape(run)) for kind, run in spans(text) if kind != "swatch")


def _escape(text: str) -> str:
    return " ".join(map(_word, unicodedata.normalize("NFC", text).split(" ")))


def _word(word: str) -> str:
    # TeX will not break a hash or a run-together name, which would then run off the page.
    joint = r"\allowbreak{}" if len(word) > _LONGEST_WORD else ""
    joined = {match.start() for match in _LIGATURE.finditer(word)}
    return joint.join(_character(c) + ("{}" if i in joined else "") for i, c in enumerate(word))


def _character(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if character.isascii() or (letter.isascii() and letter.isalpha() and set(accents) <= _ACCENTS.keys()):
        for accent in accents:
            letter = f"\\{_ACCENTS[accent]}{{{letter}}}"
        return letter
    # pdflatex has no glyph for it. Its code point keeps names apart, and can be searched for and replaced.
    return f"{{[U+{ord(character):04X}]}}\\allowbreak{{}}"
