"""The films that ship with the package."""

from pathlib import Path

import pandas as pd

from recommender.datasets.dataset import Dataset, DatasetError
from recommender.datasets.tables import from_tables

FILMS_CREDIT = (
    "The ratings come from MovieLens, by GroupLens Research at the University of Minnesota, "
    "which does not endorse this study. Directors, casts, countries, runtimes and synopses are model-written."
)
FILMS_CREDIT_FR = (
    "Les notes proviennent de MovieLens, du groupe de recherche GroupLens de l’université du Minnesota, "
    "qui ne cautionne pas cette étude. Les titres français, réalisateurs, distributions, pays, durées "
    "et résumés ont été rédigés par un modèle de langage."
)


def starter_films(language: str = "en") -> Dataset:
    """Well-known films with their MovieLens ratings, in half stars and without context.

    With "fr", the titles, genres, countries and synopses are in French.
    """
    if language not in ("en", "fr"):
        raise DatasetError(f"The starter films come in 'en' and 'fr', not in {language!r}.")
    folder = Path(__file__).with_name("films")
    ratings, items, french = (
        pd.read_csv(folder / name, dtype=str, keep_default_na=False)
        for name in ("ratings.csv", "items.csv", "items.fr.csv")
    )
    if language == "fr":
        items[french.columns] = french.set_index("item").loc[items["item"]].reset_index()
    return from_tables(ratings, items)
