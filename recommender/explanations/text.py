"""Writing numbers truthfully, and noticing a title in a sentence."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal


def one_decimal(value: float) -> str:
    """Round halves up, as readers do: 4.25 is 4.3, where Python's formatting gives 4.2."""
    return str(Decimal(f"{value:.9f}").quantize(Decimal("0.1"), ROUND_HALF_UP))


def percent(part: int, whole: int) -> int:
    """The nearest whole percentage, except that only none is 0 and only all is 100."""
    nearest = (200 * part + whole) // (2 * whole)
    return min(max(nearest, 1), 99) if 0 < part < whole else nearest


def words(text: str) -> tuple[str, ...]:
    """The words of a text, without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    if not letters.isascii():
        letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"\w+", letters))


def mentions(sentence: str, title: str) -> bool:
    return f" {' '.join(words(title))} " in f" {' '.join(words(sentence))} "
