"""Each metric against a case small enough to work out on paper."""

from itertools import combinations
from math import log2

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.attributes import describe_items
from recommender.evaluation import diversity
from recommender.evaluation.accuracy import mae, rmse
from recommender.evaluation.coverage import catalogue_coverage, coverage, entropy, tradeoff
from recommender.evaluation.relevance import ndcg, precision, recall
from recommender.evaluation.results import Point
from recommender.evaluation.shown import describe_lists, what_was_shown
from recommender.settings import Settings
from tests.recommender.data import planted_model


def attributes_of(**columns):
    return describe_items(pd.DataFrame(columns).assign(item="", title=""), Settings())


GENRES = attributes_of(genres=["a", "a", "a|b|c|d", "b", "e"])


def test_errors():
    errors = np.array([1.0, -1, 3, -5, 0, 0, 0, 0, 0])
    assert (mae(errors), rmse(errors)) == (10 / 9, 2)
    assert (mae(errors[:0]), rmse(errors[:0])) == (None, None)


def test_a_list_of_five_with_two_of_three_liked_items():
    hits = np.array([True, False, True, False, False])
    assert (precision(hits, 5), recall(hits, 3)) == (2 / 5, 2 / 3)
    assert ndcg(hits, 3, 5) == pytest.approx((1 + 1 / 2) / (1 + 1 / log2(3) + 1 / 2))


def test_a_full_list_is_ideal_however_many_more_are_liked():
    assert ndcg(np.array([True, True]), liked=7, length=2) == 1


def test_a_short_list_misses_in_its_empty_places():
    assert precision(np.array([True]), 4) == 1 / 4
    assert ndcg(np.array([True]), liked=2, length=4) == pytest.approx(1 / (1 + 1 / log2(3)))


def test_coverage_plain_and_weighted():
    covered = np.array([1.0, 0, 1, 0])
    assert coverage(covered) == 2 / 4
    assert coverage(covered, np.array([6, 1, 3, 0])) == 9 / 10
    assert coverage(covered[:0]) is None
    assert catalogue_coverage(np.array([3, 0, 1, 0, 0])) == 2 / 5


@pytest.mark.parametrize(("counts", "bits"), [([9, 0], 0), ([3] * 8, 3), ([2, 1, 1, 0], 1.5), ([0, 0], None)])
def test_entropy(counts, bits):
    assert entropy(np.array(counts)) == bits


def test_demanding_more_evidence_answers_fewer_ratings():
    points = tradeoff(errors=np.array([7.0, -5, 1, -1]), evidence=np.array([0, 1, 4, 5]))
    assert points == [Point(0, 1, 19**0.5), Point(1, 3 / 4, 3), Point(2, 2 / 4, 1), Point(5, 1 / 4, 1)]


def test_similarity_is_the_mean_over_pairs_and_then_over_lists():
    # The first list's pairs have 1, 1/2 and 1/2; the second's has 0; the third has no pair.
    shown = describe_lists([[0, 1, 2], [0, 3], [4]], GENRES)
    assert shown.intra_list_similarity == pytest.approx((2 / 3 + 0) / 2)
    assert shown.intra_list_diversity == pytest.approx(2 / 3)
    assert shown.undefined == {}


@given(st.lists(st.lists(st.integers(0, 4), min_size=2, unique=True), min_size=1, max_size=7))
def test_similarity_equals_that_of_every_pair_in_turn(lists):
    attributes = attributes_of(genres=["a", "a|b", "", "b", "e"], cast=["x|y", "y", "x", "", ""])
    pairs = attributes.similarity_to(np.arange(5))
    expected = np.mean([np.mean([pairs[pair] for pair in combinations(items, 2)]) for items in lists])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(diversity, "LISTS_AT_ONCE", 3)
        assert describe_lists(lists, attributes).intra_list_similarity == pytest.approx(expected)


@pytest.mark.parametrize(
    ("lists", "attributes", "reason"),
    [
        ([], GENRES, "no list has two items"),
        ([[1, 1], []], GENRES, "no list has two items"),
        ([[0, 1]], attributes_of(id=["1", "2"]), "the items have no attributes to compare"),
    ],
)
def test_undefined_diversity_has_a_reason(lists, attributes, reason):
    shown = describe_lists(lists, attributes)
    assert (shown.intra_list_diversity, shown.undefined["intra_list_diversity"]) == (None, reason)


def test_what_participants_were_shown():
    # Genres weigh 0.6 and directors 0.4. c0 shares both with c5, and neither with d0.
    shown = what_was_shown(planted_model(), iter([("c0", "c5"), ("c0", "d0")]))
    assert (shown.lists, shown.items, shown.catalogue, shown.catalogue_coverage) == (2, 3, 40, 3 / 40)
    assert (shown.entropy, shown.most_entropy) == (1.5, 2)
    assert shown.intra_list_diversity == pytest.approx(1 / 2)


def test_the_tradeoff_stops_before_too_few_ratings_are_left():
    evidence = np.array([0] * 198 + [1, 2])
    assert [point.min_ratings for point in tradeoff(np.ones(200), evidence)] == [0, 1]
