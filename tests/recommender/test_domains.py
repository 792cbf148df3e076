"""Every kind of style, in every language, on films, course topics and restaurants."""

import json
import pickle
import re
from dataclasses import asdict
from functools import cache

import numpy as np
import pytest

from benchmarks.accuracy import read
from recommender.datasets import from_tables
from recommender.planning import FALLBACKS, Rated, Wording, check_support, fit, recommend, supported_styles
from recommender.settings import Settings
from recommender.styles import StyleSpec
from tests.recommender.data import dataset_of, real_model, require_public_data

WORDINGS = [Wording("this choice", "it rains"), Wording("cette suggestion", "il pleut", "fr")]


def restaurants():
    rng = np.random.default_rng(0)
    items = [
        {
            "item": n,
            "title": f"Chez No{n}",
            "image": f"{n % 3}.jpg",
            "cuisine": rng.choice(["Thai", "Greek", "Peruvian", "Breton"]),
            "price": rng.integers(8, 60),
        }
        for n in range(80)
    ]
    ratings = [
        {"user": user, "item": n, "rating": np.clip(rng.poisson(5 + n % 4), 1, 10)}
        | {"company": rng.choice(["Alone", "Friends", "Family"]), "meal": rng.choice(["Lunch", "Dinner"])}
        for user in range(100)
        for n in rng.choice(80, 30, replace=False)
    ]
    # The study leaves out one factor, and one condition of the other.
    return fit(dataset_of(ratings, items), {"company": ["Alone", "Friends"]}, Settings())


def topics():
    require_public_data()
    names = {"UserID": "user", "Item": "item", "Rating": "rating", "Title": "title"}
    ratings, items = (read(f"itm-rec/{name}").rename(columns=names) for name in ("ratings.csv", "items.csv"))
    dataset = from_tables(ratings.drop(columns=["App", "Data", "Ease"]), items)
    return fit(
        dataset, {name: dataset.ratings[name].dropna().unique() for name in dataset.factors}, Settings()
    )


@cache
def study(name):
    model = {"restaurants": restaurants, "topics": topics}.get(name, lambda: real_model(name))()
    reasons = supported_styles(model.dataset)
    own = {
        "template": {"template": "{this}: {average}, {predicted}."},
        "texts": {"texts": dict.fromkeys(model.item_numbers, "Bravo.")},
    }
    styles = [StyleSpec(kind, **own.get(kind, {})) for kind, reason in reasons.items() if reason is None] * 2
    check_support(model, styles, 12)
    return pickle.loads(pickle.dumps(model)), styles


@pytest.mark.parametrize("wording", WORDINGS, ids=lambda wording: wording.language)
@pytest.mark.parametrize(
    ("name", "kinds"), [("starter", 10), ("comoda", 10), ("topics", 8), ("restaurants", 10)]
)
def test_every_participant_gets_every_style_twice(name, kinds, wording):
    model, styles = study(name)
    rng = np.random.default_rng(0)
    situation = {factor: conditions[0] for factor, conditions in model.factors.items()}
    # The topics have only a title, a link and a description, which leaves Content and Hybrid nothing to name.
    assert len(styles) == 2 * kinds
    for answers in [[1], [5], [1, 5], [3, 4, 5], [1, 2, 3, 4, 5]] * 3:
        rated = rng.choice(model.rating_pool, 12, replace=False).tolist()
        history = [Rated(item, int(rng.choice(answers)), situation) for item in rated]

        trials = recommend(model, history, situation, styles, wording, rng)

        assert [shown.style for shown in trials] == [style.name for style in styles]
        assert len({shown.item for shown in trials} - set(rated)) == len(styles)
        for shown in trials:
            check_sentence(shown, model, wording)


def check_sentence(shown, model, wording):
    sentence, title = shown.sentence, model.facts.titles[model.item_numbers[shown.item]]
    assert wording.this in sentence.lower() or sentence == "Bravo."
    assert not re.search(rf"\b{re.escape(title)}\b|http|\.jpg|\bfilm\b", sentence, re.IGNORECASE)
    assert set(shown.fallbacks) <= set(FALLBACKS) - {"no_reason", "paired_by_style"}
    assert repr(json.loads(json.dumps(asdict(shown), allow_nan=False))) == repr(asdict(shown))
    if shown.style == "Avg":
        ratings = model.dataset.ratings.query("item == @shown.item")
        pattern = {"en": r"(\d+)\.(\d) out of (\d+)", "fr": r"(\d+),(\d) sur (\d+)"}[wording.language]
        whole, tenths, top = map(int, re.search(pattern, sentence).groups())
        assert whole + tenths / 10 == pytest.approx(
            ratings.groupby("user")["rating"].mean().mean(), abs=0.0501
        )
        assert top == model.dataset.ratings["rating"].max()
