import numpy as np
import pandas as pd
import pytest

from recommender.attributes import describe_items
from recommender.settings import Settings


def described(**columns):
    return describe_items(pd.DataFrame(columns).astype(str), Settings())


def test_numbers_fall_into_fifths_and_years_into_decades_whatever_the_columns_name():
    attributes = described(
        cost=[1, "2,5", 3, 4, 5, 6, 7, 8, 9, 80, ""], opened=[1994, "1999-05-01", *range(2000, 2009)]
    )

    assert attributes.numeric == ["cost", "opened"]
    assert attributes.labels["cost"][::2] == [
        ["1 to 2.5"],
        ["3 to 4"],
        ["5 to 6"],
        ["7 to 8"],
        ["9 to 80"],
        [],
    ]
    assert attributes.labels["opened"][:3] == [["1990s"], ["1990s"], ["2000s"]]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("image", ["a", "a", "b"]),
        ("imdbId", [7, 7, 90]),
        ("Descriptions", ["Good.", "Good.", "Bad."]),
        ("row", range(10)),
        ("homepage", ["https://a.test", "https://a.test", "www.b.test"]),
        ("poster", ["a.JPG", "a.JPG", "b.png"]),
        ("blurb", ["long " * 20, "long " * 20, "longer " * 20]),
        ("address", ["1 Mill Lane", "2 Mill Lane", "3 Mill Lane"]),
        ("country", ["Peru", "Peru", "Peru"]),
        ("artist", ["Unknown", "N/A", "Unknown"]),
        ("blank", ["", "", ""]),
    ],
)
def test_a_column_that_does_not_group_items_is_no_attribute(name, cells):
    assert described(**{name: cells}).weights == {}


def test_similarity_is_a_weighted_mean_of_cosines():
    attributes = described(Genre=["Jazz|Soul", "Jazz|Funk", "Pop"], artist=["Ama", "Ama", "Bo"])

    assert attributes.weights == {"Genre": 0.6, "artist": 0.4}
    assert attributes.similarity_to(np.array([0]))[:, 0] == pytest.approx([1, 0.7, 0])
    assert attributes.shared(0, 1) == {"Genre": ["Jazz"], "artist": ["Ama"]}
