"""Which of a table's further columns describe the situation in which a rating was given."""

import re
import unicodedata
from collections.abc import Sequence

import pandas as pd

from recommender.datasets.columns import LeftOut, find, key
from recommender.datasets.dataset import DatasetError
from recommender.datasets.tables import NUMBER, RATING_COLUMNS, folded, refuse

MOST_FACTORS = 8
MOST_CONDITIONS = 20
LONGEST_CONDITION = 60
LONGEST_FACTOR = 40
# With fewer repeated items than this, a situation may stay the same for each of them by chance.
REPEATS_AS_EVIDENCE = 20

ABOUT_THE_ITEM = "about the item, not the situation"
MOMENT = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b.*|\d{1,2}:\d\d(:[\d.]+)?( ?[ap]m)?", re.IGNORECASE)
TELLING_NAMES = {
    r"(unix|review)?(timestamp|date|datetime|createdat|updatedat|ratedat)": "dates or times",
    r"age|agegroup|sex|gender|occupation|username|email": "about the person, not the situation",
    r"(review|comment|note|remark|description)s?(text)?|text|feedback": "free text",
    r"(item|movie|film)?title|(item|movie|film)name": ABOUT_THE_ITEM,
}


def reasons_to_leave_out(ratings: pd.DataFrame) -> LeftOut:
    """Why each column that is plainly not context is not."""
    reasons: LeftOut = {}
    factors = 0
    for header in ratings.columns.drop(RATING_COLUMNS):
        if reason := _reason(ratings[header], ratings["item"]):
            reasons[header] = reason
        elif (factors := factors + 1) > MOST_FACTORS:
            reasons[header] = f"beyond the {MOST_FACTORS} factors that a study can use"
    return reasons


def _reason(cells: "pd.Series[str]", items: "pd.Series[str]") -> str | None:
    filled = cells[cells != ""]
    if filled.empty:
        return "empty"
    for pattern, reason in TELLING_NAMES.items():
        if re.fullmatch(pattern, key(str(cells.name))):
            return reason
    sample = filled.iloc[:: len(filled) // 1000 + 1]
    if sample.str.fullmatch(MOMENT).mean() > 0.5:
        return "dates or times"
    if sample.str.fullmatch(NUMBER).mean() > 0.8:
        return "numbers, such as further ratings. If they are codes of conditions, choose them as context"
    if _follows_the_item(filled, items[filled.index]):
        return ABOUT_THE_ITEM
    if (count := _count(filled)) > MOST_CONDITIONS:
        return f"{count:,} different values, where a factor has at most {MOST_CONDITIONS}"
    if count == len(filled) >= MOST_CONDITIONS / 2:
        return "a different value in every row"
    return "free text" if max(map(len, filled.unique())) > LONGEST_CONDITION else None


def _follows_the_item(cells: "pd.Series[str]", items: "pd.Series[str]") -> bool:
    distinct = items.nunique()
    return (
        len(items) - distinct >= REPEATS_AS_EVIDENCE
        and _count(cells) > 1
        and len(pd.DataFrame({"item": items, "cell": cells}).drop_duplicates()) == distinct
    )


def _count(cells: "pd.Series[str]") -> int:
    return len({folded(cell) for cell in cells.unique() if cell})


def chosen_columns(ratings: pd.DataFrame, names: Sequence[str]) -> list[str]:
    """The headers of the columns that someone named as context, provided that a study could use them."""
    others = ratings.columns.drop(RATING_COLUMNS)
    headers: list[str] = []
    for name in names:
        header = find(others, [name])
        if header is None:
            raise DatasetError(
                f"There is no column “{name}” to use as context. "
                f"Besides the user, item and rating, there are: {', '.join(others)[:400] or 'none'}."
            )
        cells = ratings[header]
        if not 1 <= (count := _count(cells)) <= MOST_CONDITIONS:
            raise DatasetError(
                f"The column “{header}” has {count:,} different values, but a factor needs from 1 to "
                f"{MOST_CONDITIONS}. Group its values, or leave it out."
            )
        problem = f"is longer than a condition's limit of {LONGEST_CONDITION} characters"
        refuse("ratings", cells, cells.str.len() > LONGEST_CONDITION, problem)
        headers.append(header)
    if len(set(headers)) > MOST_FACTORS:
        raise DatasetError(
            f"A study can use at most {MOST_FACTORS} context factors, not {len(set(headers))}."
        )
    return list(dict.fromkeys(headers))


def factor_names(headers: Sequence[str]) -> list[str]:
    """Distinct lower-case ASCII identifiers, which are safe in templates, forms and exports."""
    names: list[str] = []
    for header in headers:
        plain = unicodedata.normalize("NFKD", header.casefold()).encode("ascii", "ignore").decode()
        name = "_".join(re.findall("[a-z0-9]+", plain))[:LONGEST_FACTOR]
        if not name[:1].isalpha():
            name = f"factor_{name or len(names) + 1}"
        while name in (*RATING_COLUMNS, *names):
            name += "_2"
        names.append(name)
    return names
