import numpy as np
import pytest
from scipy import sparse

from benchmarks.recommendations import FACTORS
from recommender.planning import fit
from recommender.prefiltering import clusters
from recommender.prefiltering.conditions import UNKNOWN, condition_vectors
from recommender.prefiltering.local import keep_similar
from recommender.prefiltering.situations import compare_conditions, cosines
from recommender.settings import Settings
from tests.recommender.data import HAPPY, MOODS, SAD, planted, planted_model


def local_ratings(model, target):
    return model.scorer.prefilter.local_ratings(*model.scorer.training.number([target]))


def own_ratings(model, situations, target):
    number = model.scorer.training.number
    return model.scorer.prefilter.own_ratings(number(situations), *number([target]))


@pytest.mark.parametrize("most_linked", [6, 4])
def test_items_cluster_on_their_attributes_even_when_too_many_to_link(monkeypatch, most_linked):
    monkeypatch.setattr(clusters, "MOST_LINKED", most_linked)
    vectors = sparse.csr_array([[1, 0], [0, 1], [0.9, 0.1], [0.1, 0.9], [0.2, 0.8], [0.8, 0.2]])

    labels = clusters.cluster_items(vectors, np.array([9, 9, 9, 9, 1, 1]), 2)

    assert (labels == labels[0]).tolist() == [True, False, True, False, False, True]


def test_a_condition_is_described_by_its_correlation_with_each_clusters_ratings():
    rng = np.random.default_rng(0)
    conditions, cluster_of, values = rng.integers(-1, 3, 200), rng.integers(0, 2, 200), rng.random(200)

    vectors = condition_vectors(conditions, 3, cluster_of, values)

    for condition, cluster in np.ndindex(3, 2):
        rows = (cluster_of == cluster) & (conditions != UNKNOWN)
        expected = np.corrcoef(conditions[rows] == condition, values[rows])[0, 1]
        assert vectors[condition, cluster] == pytest.approx(expected, abs=1e-8)


def test_an_undefined_correlation_is_zero():
    # The first cluster has one condition only, the second one rating value only, the third no condition.
    conditions, cluster_of = np.array([0, 0, 0, 1, UNKNOWN]), np.array([0, 0, 1, 1, 2])

    vectors = condition_vectors(conditions, 2, cluster_of, np.array([1.0, 5, 3, 3, 4]))

    assert vectors.tolist() == [[0, 0, 0], [0, 0, 0]]


def test_situations_compare_by_the_cosine_of_their_joined_vectors():
    vectors = {"mood": np.array([[3.0, 0], [0, 3]]), "place": np.array([[4.0, 0], [-4, 0]])}
    factors = compare_conditions(vectors)
    situations = np.array([[0, 0], [1, 0], [0, 1], [0, UNKNOWN], [UNKNOWN, UNKNOWN]])

    assert cosines(factors, situations, np.array([0, 0])).tolist() == [1, 16 / 25, -7 / 25, 9 / 15, 0]


@pytest.mark.parametrize(
    ("at_least", "kept", "threshold", "widened"),
    [(2, [0, 2], 0.5, False), (3, [0, 1, 2, 4], 0.25, True), (9, [0, 1, 2, 3, 4], -1, True)],
)
def test_the_threshold_drops_only_as_far_as_it_must(at_least, kept, threshold, widened):
    selection = keep_similar(np.array([1, 0.25, 0.5, -1, 0.25]), 0.5, at_least)

    assert np.flatnonzero(selection.kept).tolist() == kept
    assert (selection.threshold, selection.widened) == (threshold, widened)


def test_the_local_ratings_are_those_from_the_like_situation():
    model = planted_model(effect=0.8)

    local = local_ratings(model, {"mood": "SAD"})

    assert local.kept.tolist() == (model.dataset.ratings["mood"] == "Sad").tolist()


def test_without_context_in_the_data_own_ratings_are_kept_when_half_the_conditions_match():
    model = fit(planted(with_context=False), FACTORS, Settings(method="prefiltering"))
    target = {name: conditions[0] for name, conditions in FACTORS.items()}
    matching = [{name: FACTORS[name][n >= matches] for n, name in enumerate(FACTORS)} for matches in range(5)]

    assert own_ratings(model, matching, target).kept.tolist() == [False, False, True, True, True]
    assert local_ratings(model, target).kept.all()


def test_a_factor_that_the_data_lacks_filters_only_own_ratings():
    settings = Settings(method="prefiltering", clusters=2, situation_threshold=0.9, min_own_ratings=1)
    model = fit(planted(effect=0.8), MOODS | {"place": ["In", "Out"]}, settings)
    target = HAPPY | {"place": "In"}

    own = own_ratings(model, [target, HAPPY | {"place": "Out"}, SAD | {"place": "In"}], target)
    local = local_ratings(model, target)

    assert own.kept.tolist() == [True, False, False]
    assert (local.kept.sum(), local.widened) == ((model.dataset.ratings["mood"] == "Happy").sum(), False)
