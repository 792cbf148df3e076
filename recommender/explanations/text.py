"""Writing numbers truthfully, and noticing a title in a sentence."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

ARTICLES = "the|an?|les?|la|une?"
# What catalogues add to a title, as in "Matrix, The (1999)", and a leading article.
TRIMMINGS = re.compile(rf"^({ARTICLES}) |(, ({ARTICLES}))?( \([^()]*\))*$", re.IGNORECASE)
ACCENTS = re.compile("[\u0300-\u036f]")


def one_decimal(value: float) -> str:
    """Round halves up, as readers do: 4.25 is 4.3, where Python's formatting gives 4.2."""
    # Adding zero takes the sign off −0.0.
    return str(Decimal(f"{value:.9f}").quantize(Decimal("0.1"), ROUND_HALF_UP) + 0)


def percent(part: int, whole: int) -> int:
    """The nearest whole percentage, except that only none is 0 and only all is 100."""
    nearest = (200 * part + whole) // (2 * whole)
    return min(max(nearest, 1), 99) if 0 < part < whole else nearest


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def words(text: str) -> tuple[str, ...]:
    """The words of a text, without case or accents."""
    return tuple(re.findall(r"[^\W_]+", _plain(text)))


def mentions(sentence: str, title: str) -> bool:
    """Whether the sentence holds the title as whole words, with or without its article and year."""
    wanted = _telling_words(title)
    if not wanted:
        return title in sentence
    # Most sentences are cleared by the first test, which is far quicker.
    return wanted[-1] in _plain(sentence) and f" {' '.join(wanted)} " in f" {' '.join(words(sentence))} "


@lru_cache
def _telling_words(title: str) -> tuple[str, ...]:
    return words(TRIMMINGS.sub("", title)) or words(title)


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
