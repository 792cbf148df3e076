"""MovieLens: ratings.csv with movies.csv, and the older files, which have no header."""

import re
from itertools import compress

import pandas as pd

from recommender.datasets.columns import key

RATING_HEADERS = ("userId", "movieId", "rating", "timestamp")
FILM_HEADERS = ("movieId", "title", "genres")
# u.item follows a title with two dates, an address, a flag for "unknown" and one for each of these.
FLAGGED_GENRES = (
    *("Action", "Adventure", "Animation", "Children", "Comedy", "Crime", "Documentary", "Drama", "Fantasy"),
    *("Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War", "Western"),
)
FLAGGED_HEADERS = ("movieId", "title", "released", "on video", "address", "unknown", *FLAGGED_GENRES)
# How the first line of each file without a header looks, with its separator, and the headers it should have.
OLD_RATINGS = {re.compile(rb"\d+(::|\t)\d+\1[\d.]+\1\d+\s"): RATING_HEADERS}
OLD_FILMS = {
    re.compile(rb"\d+(::)"): FILM_HEADERS,
    re.compile(rb"\d+(\|).*(?:\|[01]){19}\s"): FLAGGED_HEADERS,
}
YEAR = r"\s*\((\d{4})(?:[–-]\d{0,4})?\)$"
TRAILING_ARTICLE = r"^([^(]+), (The|A|An)(?=$| \()"


def is_ratings(table: pd.DataFrame) -> bool:
    return {"userid", "movieid", "rating"} <= set(map(key, table.columns))


def is_films(table: pd.DataFrame) -> bool:
    return list(map(key, table.columns)) in (list(map(key, FILM_HEADERS)), list(map(key, FLAGGED_HEADERS)))


def tidy_films(table: pd.DataFrame) -> pd.DataFrame:
    """Move the year out of a title such as "Matrix, The (1999)", and its article to the front."""
    ids, titles, genres = (table.iloc[:, position] for position in range(3))
    if len(table.columns) == len(FLAGGED_HEADERS):
        flags = table.iloc[:, -len(FLAGGED_GENRES) :] == "1"
        genres = flags.apply(lambda row: "|".join(compress(FLAGGED_GENRES, row)), axis="columns")
    return pd.DataFrame(
        {
            ids.name: ids,
            "title": titles.str.replace(YEAR, "", regex=True).str.replace(
                TRAILING_ARTICLE, r"\2 \1", regex=True
            ),
            "year": titles.str.extract(YEAR)[0].fillna(""),
            "genres": genres.replace("(no genres listed)", ""),
        }
    )
