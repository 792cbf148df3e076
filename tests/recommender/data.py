"""Small data sets with known structure, and the real ones."""

import io
import os
from functools import cache

import numpy as np
import pandas as pd
import pytest

from benchmarks.accuracy import comoda
from benchmarks.recommendations import FACTORS
from recommender.datasets import from_tables, starter_films
from recommender.planning import fit
from recommender.settings import Settings

MOODS = {"mood": ["Happy", "Sad"]}
HAPPY, SAD = {"mood": "Happy"}, {"mood": "Sad"}


def table(text):
    """Read CSV as the app does: every cell text, and rows numbered as in the file."""
    frame = pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)
    return frame.set_axis(frame.index + 2)


def dataset_of(ratings, items=None):
    """`ratings` and `items` are lists of rows, each a dictionary."""
    return from_tables(pd.DataFrame(ratings).astype(str), items and pd.DataFrame(items).astype(str))


def ratings_of(**by_user):
    return [
        {"user": user, "item": item, "rating": rating}
        for user, rated in by_user.items()
        for item, rating in rated.items()
    ]


def planted(effect=0.0, with_context=True):
    """Comedies c0 to c19 and dramas d0 to d19, each rated by all of 80 people.

    Within a genre, a lower number is a better film. A happy mood adds `effect` to a comedy and takes
    it from a drama, and a sad mood does the opposite.
    """
    rng = np.random.default_rng(0)
    items = [
        {"item": f"{genre[0]}{n}", "genres": genre, "directors": f"Director {genre[0].upper()}{n % 5}"}
        for genre in ("comedy", "drama")
        for n in range(20)
    ]
    ratings = []
    for user in range(80):
        for item in items:
            mood = str(rng.choice(MOODS["mood"]))
            suits = (mood == "Happy") == (item["genres"] == "comedy")
            value = 4.4 - 0.1 * int(item["item"][1:]) + (effect if suits else -effect) + rng.normal(0, 0.3)
            row = {"user": user, "item": item["item"], "rating": np.clip(round(value * 2) / 2, 1, 5)}
            ratings.append(row | {"mood": mood} if with_context else row)
    return dataset_of(ratings, items)


@cache
def planted_model(effect=0.0, with_context=True, method="prefiltering"):
    return fit(planted(effect, with_context), MOODS, Settings(method=method, clusters=2))


def require_public_data():
    if not os.environ.get("RECWHY_DATASETS"):
        pytest.skip("RECWHY_DATASETS does not name the folder of public data sets")


@cache
def real_model(name, method="prefiltering"):
    if name == "starter":
        return fit(starter_films(), FACTORS, Settings(method=method))
    require_public_data()
    return fit(comoda(), FACTORS, Settings(method=method))
