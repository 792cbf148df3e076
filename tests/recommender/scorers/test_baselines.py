import pandas as pd
import pytest

from recommender.scorers import fit_scorer
from recommender.settings import Settings
from tests.recommender.data import dataset_of, ratings_of

# The mean is 3. Ann gives a point more than Bob, and x gets two points more than y.
DATASET = dataset_of(ratings_of(ann={"x": 4.5, "y": 2.5}, bob={"x": 3.5, "y": 1.5}))


@pytest.mark.parametrize(
    ("name", "expected", "supported"),
    [
        ("mean", [3, 3, 3, 3], False),
        ("item_mean", [3.5, 2.5, 3.5, 2.5], True),
        ("biases", [3.75, 2.75, 3.25, 2.25], True),
    ],
)
def test_a_damping_of_two_halves_what_two_ratings_show(name, expected, supported):
    predicted = fit_scorer(name, DATASET, Settings(damping=2)).predict(DATASET.ratings)

    assert predicted.values.tolist() == expected
    assert predicted.supported.tolist() == [supported] * 4


def test_an_item_outside_the_catalogue_keeps_the_users_leniency():
    scorer = fit_scorer("biases", DATASET, Settings(damping=2))

    assert scorer.predict(pd.DataFrame({"user": ["ann", "eve"], "item": "z"})).values.tolist() == [3.25, 3]
