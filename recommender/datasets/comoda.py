"""LDOS-CoMoDa as its authors hand it out: coded ratings, with titles and metadata in further files."""

from collections.abc import Mapping

import pandas as pd

from recommender.datasets.columns import LeftOut, blank_if_missing, key
from recommender.datasets.tables import refuse

CREDIT = "The ratings come from LDOS-CoMoDa, by Košir, Odić, Kunaver, Tkalčič and Tasič."
PAPER_FACTORS = ("physical", "mood", "location", "weather")
EMOTIONS = ("Sad", "Happy", "Scared", "Surprised", "Angry", "Disgusted", "Neutral")
# A condition's code is its place here, from 1.
CODE_BOOK = {
    "time": ("Morning", "Afternoon", "Evening", "Night"),
    "daytype": ("Working day", "Weekend", "Holiday"),
    "season": ("Spring", "Summer", "Autumn", "Winter"),
    "location": ("Home", "Public place", "Friend's house"),
    "weather": ("Sunny", "Rainy", "Stormy", "Snowy", "Cloudy"),
    "social": ("Alone", "My partner", "Friends", "Colleagues", "Parents", "Public", "My family"),
    "endemo": EMOTIONS,
    "dominantemo": EMOTIONS,
    "mood": ("Positive", "Neutral", "Negative"),
    "physical": ("Healthy", "Ill"),
    "decision": ("Own choice", "Given"),
    "interaction": ("First viewing", "Repeat viewing"),
}
# Our attributes, from the fields of the metadata. The ratings repeat these as codes, some after "movie".
ATTRIBUTES = {
    "year": ("year",),
    "genres": ("genre1", "genre2", "genre3"),
    "directors": ("director",),
    "cast": ("actor1", "actor2", "actor3"),
    "country": ("country",),
    "language": ("language",),
}
FILM_COLUMNS = {
    name: tuple(f"movie{field}" if name in ("year", "country", "language") else field for field in fields)
    for name, fields in ATTRIBUTES.items()
}
UNKNOWN = ("-1", "0", "")


def is_coded(table: pd.DataFrame) -> bool:
    headers = {key(header): header for header in table.columns}
    return headers.keys() >= CODE_BOOK.keys() and any(table[headers["endemo"]].str.fullmatch(r"-?\d+"))


def decode(table: pd.DataFrame) -> pd.DataFrame:
    decoded = table.copy()
    for header in table.columns:
        if conditions := CODE_BOOK.get(key(header)):
            codes = {str(code): name for code, name in enumerate(conditions, 1)}
            decoded[header] = blank_if_missing(table[header]).map(codes | dict.fromkeys(UNKNOWN, ""))
            problem = f"is not a code from 1 to {len(conditions)}, or -1 for unknown"
            refuse("ratings", table[header], decoded[header].isna(), problem)
    return decoded


def reasons_to_leave_out(table: pd.DataFrame) -> LeftOut:
    reasons = (
        dict.fromkeys(CODE_BOOK, "context beyond the paper's four factors, which you can choose instead")
        | dict.fromkeys(("endemo", "dominantemo"), "a reaction to the film, unknown when recommending")
        | dict.fromkeys(("age", "sex", "city", "country"), "about the person, not the situation")
        | dict.fromkeys(sum(FILM_COLUMNS.values(), ("budget",)), "about the film, not the situation")
    )
    unused = reasons.keys() - PAPER_FACTORS
    return {header: reasons[key(header)] for header in table.columns if key(header) in unused}


def coded_items(ratings: pd.DataFrame) -> pd.DataFrame:
    """What the ratings alone say of the films. Codes name nobody, but tell which films are alike."""
    films = ratings.drop_duplicates("item").rename(columns=key).set_index("item")
    films = films.where(~films.isin(UNKNOWN), "")
    items = _attributes(films, FILM_COLUMNS)
    for name in items.columns.drop("year"):
        items[f"{name}_codes"] = items.pop(name).str.replace(r"(\d+)", r"#\1", regex=True)
    return items.reset_index()


def titles_from(lines: pd.DataFrame) -> pd.DataFrame:
    """Titles are not quoted, and commas pad every line to the length of the longest."""
    titles = lines.assign(title=lines["title"].str.rstrip(", "))
    return titles.sort_values("item", key=lambda ids: ids.str.zfill(9), kind="stable")


def described_items(titles: pd.DataFrame, metadata: pd.DataFrame, fields: pd.DataFrame) -> pd.DataFrame:
    """`metadata` has a row for each film and field, and `fields` says what each field is."""
    metadata = metadata.assign(
        field=metadata["field_id"].map(dict(zip(fields["id"], fields["value"].map(key), strict=True))),
        value=metadata["value"].mask(metadata["value"].isin(UNKNOWN), ""),
    )
    films = metadata.drop_duplicates(["item_id", "field"]).pivot(
        index="item_id", columns="field", values="value"
    )
    return titles.join(_attributes(films.fillna(""), ATTRIBUTES), on="item").fillna("")


def _attributes(films: pd.DataFrame, sources: Mapping[str, tuple[str, ...]]) -> pd.DataFrame:
    def joined(columns: tuple[str, ...]) -> list[str]:
        rows = films.reindex(columns=list(columns), fill_value="").to_numpy()
        return ["|".join(filter(None, row)) for row in rows]

    return pd.DataFrame(
        {name: joined(columns) for name, columns in sources.items()}, index=films.index, dtype=str
    )
