from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.recommendations import FACTORS, STYLES, WORDING, draw_history, draw_situations
from recommender.planning import Rated, describe, fit, recommend
from recommender.settings import Settings
from recommender.styles import StyleSpec
from tests.recommender.data import (
    HAPPY,
    MOODS,
    SAD,
    dataset_of,
    planted_model,
    ratings_of,
    real_model,
)


def typical_participant(seed):
    model, rng = real_model("starter"), np.random.default_rng(seed)
    return recommend(
        model, draw_history(model, "typical", rng), *draw_situations(1, rng), STYLES, WORDING, rng
    )


def test_a_seed_gives_the_same_recommendations_on_any_thread():
    alone = [typical_participant(seed) for seed in range(20)]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(typical_participant, range(20))) == alone


def test_fallbacks_are_rare_on_the_starter_films():
    trials = [shown for seed in range(100) for shown in typical_participant(seed)]

    assert np.mean([bool(shown.fallbacks) for shown in trials]) < 0.05


def test_a_recommendation_records_its_rank_and_what_was_kept():
    model = planted_model(effect=0.8)
    history = [Rated(f"d{n}", 3, HAPPY) for n in range(4)] + [Rated("d4", 3, SAD)]

    [shown] = recommend(
        model, history, HAPPY, [StyleSpec("Context-aware")], WORDING, np.random.default_rng(0)
    )

    assert (shown.item[0], shown.rank, shown.fallbacks) == ("c", 1, [])
    assert shown.evidence == {
        "situation": HAPPY,
        "local_ratings": (model.dataset.ratings["mood"] == "Happy").sum(),
        "local_threshold": 0.5,
        "own_ratings": 4,
        "own_threshold": 0.5,
    }


def test_thin_local_data_is_widened_and_recorded():
    model = fit(
        planted_model(effect=0.8).dataset, MOODS, Settings(method="prefiltering", min_local_ratings=2000)
    )
    history = [Rated(f"d{n}", 3, SAD) for n in range(4)]

    [shown] = recommend(model, history, HAPPY, [StyleSpec("Avg")], WORDING, np.random.default_rng(0))

    assert shown.fallbacks == ["few_local_ratings", "few_own_ratings"]
    assert (shown.evidence["local_ratings"], shown.evidence["local_threshold"]) == (3200, -1)


def test_the_version_follows_the_data_the_factors_and_the_settings():
    dataset = planted_model().dataset
    version = fit(dataset, FACTORS, Settings(method="biases")).version
    changed = [
        fit(replace(dataset, ratings=dataset.ratings[1:]), FACTORS, Settings(method="biases")),
        fit(replace(dataset, items=dataset.items.assign(title="Thaw")), FACTORS, Settings(method="biases")),
        fit(dataset, MOODS, Settings(method="biases")),
        fit(dataset, FACTORS, Settings(method="biases", damping=4.0)),
    ]

    assert fit(dataset, dict(reversed(FACTORS.items())), Settings(method="biases")).version == version
    assert len({version, *(model.version for model in changed)}) == 5


@pytest.mark.parametrize(
    ("bounds", "pool"), [((1, 9), ["c", "b"]), ((3, 9), ["c", "b", "a"]), ((1, 1), ["c"])]
)
def test_the_pool_holds_the_most_rated_items(bounds, pool):
    dataset = dataset_of(ratings_of(ann={"a": 5, "b": 5, "c": 5}, bo={"b": 5, "c": 5}, cy={"c": 5}))
    settings = Settings(pool_min_ratings=2, min_pool_size=bounds[0], max_pool_size=bounds[1])

    assert fit(dataset, {}, settings).rating_pool == pool


def test_the_description_says_when_context_acts_only_through_own_ratings():
    model = planted_model(with_context=False)

    assert not model.has_context
    assert "3,200 ratings of 40 items by 80 people" in describe(model)
    assert "context acted only through the participant's own ratings" in describe(model)
    assert "Pearson" not in describe(model)


def test_the_description_gives_the_prefiltering_settings_when_they_apply():
    model = planted_model(effect=0.8)

    assert model.has_context
    assert "in each of 2 item clusters" in describe(model)
    assert "a cosine of at least 0.5" in describe(model)
    assert "only through" not in describe(model)
