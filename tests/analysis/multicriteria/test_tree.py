import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.utils.estimator_checks import check_estimator

from analysis.multicriteria import tree
from analysis.multicriteria.estimator import FuzzyTree
from analysis.multicriteria.memberships import partition, third
from analysis.multicriteria.tree import Growth, Node, Tree, grow

# With one added to each, the bars are 2, 2, 4, 4 and 8 high, so their middles rank 1, 3, 6, 10 and 16.
SKEWED = np.repeat([1.0, 2, 3, 4, 5], [1, 1, 3, 3, 7])


def test_type_1_memberships_follow_the_histogram():
    lower, upper = partition(SKEWED, "t1").bounds
    assert lower == pytest.approx(np.array([[1, 0.6, 0, 0, 0], [0, 0.4, 1, 0.6, 0], [0, 0, 0, 0.4, 1]]))
    assert (lower == upper).all()


def test_the_footprint_covers_the_middle_quarter_of_each_bar():
    lower, upper = partition(SKEWED, "it2").bounds[:, 2]
    assert lower == pytest.approx([0, 0, 0, 0.35, 0.9])
    assert upper == pytest.approx([0, 0, 0.05, 0.45, 1])


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(-300, 300), min_size=1, max_size=150), st.integers(-400, 400))
def test_any_rating_has_type_1_memberships_that_sum_to_1_inside_the_footprint(seen, asked):
    lower, upper = partition(np.array(seen) / 3, "it2").of(np.array([asked / 3]))
    plain, _ = partition(np.array(seen) / 3, "t1").of(np.array([asked / 3]))
    assert plain.sum() == pytest.approx(1)
    assert (np.diff([0 * plain, lower, plain, upper, 0 * plain + 1], axis=0) > -1e-12).all()


def test_crisp_terms_are_thirds_of_any_scale():
    assert third(np.arange(1.0, 6), (1, 5)).tolist() == [0, 0, 1, 2, 2]
    assert third(np.arange(-3.0, 4), (-3, 3)).tolist() == [0, 0, 0, 1, 2, 2, 2]


def test_leaves_vote_with_the_minimum_along_their_paths():
    paths = [((0, 1),), ((0, 2),), ((0, 2), (1, 0)), ((0, 2), (1, 1))]
    nodes = [Node(path, np.empty(0), np.empty(0), is_leaf=path != ((0, 2),)) for path in paths]
    votes = Tree([partition(SKEWED, "t1")] * 2, nodes, np.eye(3)).vote(np.array([[4.0, 2.0]]))
    assert votes[0] == pytest.approx(np.array([0.6, min(0.4, 0.6), min(0.4, 0.4)]) / 1.4)


@pytest.mark.parametrize(("split", "root"), [("id3", 0), ("c45", 1)])
def test_id3_takes_the_greatest_gain_and_c45_the_greatest_ratio(split, root):
    # The first criterion gains 0.667 bits in three branches, the second 0.655 in two, and the third none.
    classes = np.repeat([0, 1], 6)
    criteria = np.array([[1] * 4 + [3] * 4 + [5] * 4, [1] * 5 + [5] * 7, [1, 5] * 6], dtype=float).T
    assert grow(criteria, classes, Growth("crisp", split, min_rows=2)).nodes[1].path == ((root, 0),)


def test_a_rule_has_its_support_and_the_interval_that_the_footprint_allows():
    criteria = pd.DataFrame({"story": np.repeat([1, 2, 3, 4, 5], 100)})
    rule = next(
        r for r in FuzzyTree().fit(criteria, np.repeat([1, 1, 1, 1, 5], 100)).rules() if r.base_rate < 0.5
    )
    # As High, a 3 is 0 to 1/16, a 4 is 7/16 to 9/16, and a 5 is 15/16 to 1.
    assert rule.sentence("it") == "If story is High, then it is High"
    assert (rule.support, rule.confidence, rule.base_rate) == pytest.approx((0.3, 31 / 48, 0.2))
    assert rule.interval == pytest.approx((15 / 25, 16 / 23))


def test_refining_the_votes_recovers_what_overlapping_leaves_blur():
    criteria = np.repeat([1.0, 2, 3, 4, 5], 100)[:, None]
    asked = [[1], [2], [3], [4], [5]]
    overall = np.repeat([1, 1, 3, 3, 5], 100)
    blurred, refined = (
        FuzzyTree(refinements=n).fit(criteria, overall).predict_with_score(asked) for n in (0, 20)
    )
    assert refined.rating.tolist() == [1, 1, 3, 3, 5]
    assert refined.score[0] < blurred.score[0] - 0.02


def test_a_tree_does_not_depend_on_row_order_even_when_it_samples(monkeypatch):
    monkeypatch.setattr(tree, "MAX_DISTINCT_ROWS", 100)
    criteria = np.random.default_rng(0).random((500, 2))
    forward, backward = (FuzzyTree().fit(rows, rows[:, 0].round(1)) for rows in (criteria, criteria[::-1]))
    assert forward.tree_.nodes[0].mass.sum(axis=1).tolist() == [100, 100]
    assert (forward.tree_.votes == backward.tree_.votes).all()


def test_the_segment_classifier_answers_with_the_mean_rating_of_a_segment():
    criteria = np.repeat([[1.0, 1], [5, 5]], 50, axis=0)
    fitted = FuzzyTree(target="segments").fit(criteria, [1, 2] * 25 + [4, 5] * 25)
    assert fitted.predict([[1, 2], [5, 4]]).tolist() == [1.5, 4.5]
    assert {rule.conclusion for rule in fitted.rules()} == {"segment 1", "segment 2"}


def test_an_unknown_option_is_named():
    with pytest.raises(ValueError, match=r"There is no kind 't2'\. Choose from crisp, t1, it2\."):
        FuzzyTree("t2").fit([[1]], [1])


def test_it_passes_the_checks_of_scikit_learn():
    results = check_estimator(FuzzyTree(max_depth=2), on_fail=None, on_skip=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []
