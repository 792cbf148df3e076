import numpy as np
import pytest

from benchmarks.recommendations import draw_history, draw_situations
from recommender.planning import Rated, fit
from recommender.ranking import rank
from recommender.settings import Settings
from tests.recommender.data import HAPPY, SAD, dataset_of, planted_model, ratings_of, real_model

pytestmark = pytest.mark.parametrize("method", ["hybrid", "prefiltering"])


def top(model, history, situation, count=6):
    return [model.facts.item_ids[item] for item in rank(model, history, situation).items[:count]]


def history_of(rate):
    """Three comedies and three dramas in each mood, all middling."""
    return [
        Rated(f"{genre}{n}", rate(genre, mood), mood)
        for genre in "cd"
        for n, mood in zip(range(10, 16), [HAPPY, SAD] * 3, strict=True)
    ]


INDIFFERENT = history_of(lambda genre, mood: 3)
MOODY = history_of(lambda genre, mood: 5 if (genre == "c") == (mood == HAPPY) else 1)


@pytest.mark.parametrize(
    ("effect", "with_context", "history"),
    [(0.8, True, INDIFFERENT), (0, False, MOODY)],
    ids=["in the data", "in the participant's own ratings"],
)
def test_a_planted_context_effect_changes_the_ranking(effect, with_context, history, method):
    model = planted_model(effect, with_context, method)

    assert {item[0] for item in top(model, history, HAPPY)} == {"c"}
    assert {item[0] for item in top(model, history, SAD)} == {"d"}


@pytest.mark.parametrize("with_context", [True, False])
def test_without_a_planted_effect_the_situation_leaves_the_best_items_on_top(with_context, method):
    model = planted_model(0, with_context, method)

    for situation in (HAPPY, SAD):
        best = top(model, INDIFFERENT, situation)
        assert sorted(item[0] for item in best) == list("cccddd")
        # Neighbouring items differ by a tenth of a point, which noise can overturn.
        assert set(best) <= {"c0", "c1", "c2", "c3", "d0", "d1", "d2", "d3"}


def test_the_situation_changes_the_top_of_the_starter_films(method):
    model, rng = real_model("starter", method), np.random.default_rng(0)
    replaced = []
    for _ in range(100):
        history = draw_history(model, "typical", rng)
        one, other = (set(top(model, history, *draw_situations(1, rng))) for _ in range(2))
        replaced.append(len(one - other))

    assert np.mean(replaced) > {"hybrid": 0.7, "prefiltering": 1.5}[method]


@pytest.mark.parametrize(("liked", "disliked", "expected"), [("a", "x", ["b", "y"]), ("x", "a", ["y", "b"])])
def test_a_newcomer_gets_what_people_of_the_same_taste_liked(liked, disliked, expected, method):
    camps = [{"a": 5, "b": 5, "x": 1, "y": 1}, {"a": 1, "b": 1, "x": 5, "y": 5}]
    model = fit(
        dataset_of(ratings_of(**{f"u{n}": camps[n % 2] for n in range(20)})), {}, Settings(method=method)
    )

    assert top(model, [Rated(liked, 5, {}), Rated(disliked, 1, {})], {}) == expected


def test_one_glowing_rating_does_not_outrank_many_good_ones(method):
    crowd = {f"u{n}": {"good": 4 + n % 2, "fair": 2 + n % 3, "poor": 1 + n % 4} for n in range(20)}
    model = fit(dataset_of(ratings_of(fan={"obscure": 5}, **crowd)), {}, Settings(method=method))

    assert top(model, [], {}) == ["good", "obscure", "fair", "poor"]
