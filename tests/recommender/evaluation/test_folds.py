import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.datasets import DatasetError
from recommender.evaluation.folds import fold_numbers, split
from tests.recommender.data import planted

ROWS = st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("wxyz")), max_size=60)


@given(ROWS.filter(lambda rows: len(set(rows)) >= 3), st.integers(0, 99))
def test_a_pair_is_in_one_fold_and_folds_are_even(rows, seed):
    folds = fold_numbers(pd.DataFrame(rows, columns=["user", "item"]), 3, seed)
    placed = set(zip(rows, folds, strict=True))
    assert len(placed) == len(set(rows))
    assert np.ptp(np.bincount([fold for _, fold in placed], minlength=3)) <= 1


def test_folds_follow_the_seed_and_not_the_order_of_rows():
    ratings = planted().ratings
    folds = fold_numbers(ratings, 5, seed=1).tolist()
    assert fold_numbers(ratings[::-1], 5, seed=1).tolist() == folds[::-1]
    assert fold_numbers(ratings, 5, seed=2).tolist() != folds


def test_each_rating_is_tested_once_and_never_trained_on_then():
    dataset = planted()
    everything = sorted(dataset.ratings.itertuples(index=False))
    splits = list(split(dataset, 4, seed=0))
    assert sorted(pd.concat(test for _, test in splits).itertuples(index=False)) == everything
    for training, test in splits:
        assert sorted(pd.concat([training.ratings, test]).itertuples(index=False)) == everything


def test_more_folds_than_pairs_are_refused():
    with pytest.raises(DatasetError, match=r"5 folds need 5 different pairs .* has 1\."):
        fold_numbers(pd.DataFrame({"user": ["a"] * 9, "item": ["x"] * 9}), 5, seed=0)
