"""What other people call our columns, and how they write a missing value."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import pandas as pd

ITEM_IDS = ("movieid", "filmid", "bookid", "productid", "trackid", "songid", "businessid", "iid")
# In order of preference, and as `key` spells them.
SYNONYMS = {
    "user": ("user", "userid", "uid", "customerid", "reviewerid"),
    "item": ("item", "itemid", *ITEM_IDS, "movie", "film"),
    "rating": ("rating", "ratings", "overall", "overallrating", "stars"),
}
MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?", "-"})

WHOLE_NUMBER = re.compile(r"-?\d+\.0")
WEB_ADDRESSES = "web addresses, which are never fetched or shown"

# What was not imported, and why.
LeftOut = dict[str, str]


def key(header: str) -> str:
    """A header without case, spaces or punctuation: "User ID" is "userid"."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", header).lower())


def find(headers: Iterable[str], names: Sequence[str]) -> str | None:
    """The header that is the first of `names` to occur."""
    by_key = {key(header): header for header in headers}
    return next((by_key[key(name)] for name in names if key(name) in by_key), None)


def blank_if_missing(cells: "pd.Series[str]") -> "pd.Series[str]":
    return cells.mask(cells.isin([cell for cell in cells.unique() if cell.lower() in MISSING]), "")


def as_whole_numbers(cells: "pd.Series[str]") -> "pd.Series[str]":
    """pandas and R write a column of ids, codes or years as 12.0 once it has had a gap."""
    if all(WHOLE_NUMBER.fullmatch(cell) or cell.lower() in MISSING for cell in cells.array):
        return cells.str.removesuffix(".0")
    return cells


def is_address(cells: "pd.Series[str]") -> "pd.Series[bool]":
    return cells.str.match(r"(?i)([a-z][a-z0-9+.-]*:)?//|www\.|data:image/")
