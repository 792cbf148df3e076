"""Whoever takes part, every sentence is true: each claim is recomputed from the tables with pandas."""

import json
import math
import re
from dataclasses import asdict
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.recommendations import FACTORS, STYLES, WORDING
from recommender.planning import FALLBACKS, Rated, check_support, recommend
from tests.recommender.data import real_model

SITUATIONS = st.fixed_dictionaries({name: st.sampled_from(options) for name, options in FACTORS.items()})


@cache
def tables(name):
    dataset = real_model(name).dataset
    items = dataset.items.set_index("item")
    opinions = dataset.ratings.pivot_table(index="user", columns="item", values="rating", aggfunc="mean")
    if "runtime" in items:
        minutes = items["runtime"].astype(int)
        fifths = [-1, *minutes.quantile([0.2, 0.4, 0.6, 0.8, 1], interpolation="lower")]
        items = items.assign(runtime=pd.cut(minutes, fifths).astype(str))
    return opinions, items.assign(year=items["year"].str[:3])


def shown_mean(values):
    tenths = math.floor(10 * sum(map(Fraction, values)) / len(values) + Fraction(1, 2))
    return f" {tenths // 10}.{tenths % 10} out of 5"


def check_avg(shown, own, opinions, items):
    values = opinions[shown.item].dropna()
    assert len(values) >= (3 if "few_ratings" in shown.fallbacks else 5)
    assert shown_mean(values) in shown.sentence


def check_per(shown, own, opinions, items):
    liked = opinions[shown.item].dropna() >= 4
    percent = int(shown.sentence.partition("%")[0])
    assert len(liked) >= (3 if "few_ratings" in shown.fallbacks else 5)
    assert abs(percent - 100 * liked.mean()) <= 0.5 + 1e-9 or percent in (1, 99)
    assert (percent == 100) == liked.all()


def check_simu(shown, own, opinions, items):
    differences = (opinions[own.index] - own).abs()
    if "no_neighbours" in shown.fallbacks:
        values = opinions.loc[differences.notna().any(axis=1), shown.item].dropna()
        assert len(values) >= 2
        assert "like yours" not in shown.sentence
    else:
        people, overlap, gap = (2, 2, 1) if "loose_neighbours" in shown.fallbacks else (3, 3, 0.75)
        neighbours = shown.evidence["neighbours"]
        values = opinions.loc[neighbours, shown.item]
        assert len(set(neighbours)) == len(neighbours) >= people
        assert differences.loc[neighbours].count(axis=1).min() >= overlap
        assert differences.loc[neighbours].mean(axis=1).max() <= gap + 1e-9
    assert shown_mean(values) in shown.sentence


def check_simi(shown, own, opinions, items):
    def cosine(column):
        one, other = (set(items.loc[item, column].split("|")) - {""} for item in (shown.item, anchor))
        return len(one & other) / math.sqrt(len(one) * len(other)) if one & other else 0

    anchor = shown.evidence["similar_to"]
    if "raters_of_both" in shown.evidence:
        assert (
            opinions[[anchor, shown.item]].notna().all(axis=1).sum() >= shown.evidence["raters_of_both"] >= 3
        )
        return
    others = items.columns.intersection(["year", "directors", "cast", "country", "language", "runtime"])
    similarity = 0.6 * cosine("genres") + 0.4 * np.mean([cosine(column) for column in others])
    assert shown.evidence["similarity"] == pytest.approx(similarity)
    assert shown.evidence["similarity"] >= (0.5 if "is similar to" in shown.sentence else 0.3)
    assert own[anchor] >= 4 or {"similar_to_unliked", "weak_similarity"} & set(shown.fallbacks)


def check_content(shown, own, opinions, items):
    if "no_person" in shown.fallbacks:
        assert shown.evidence["value"] in items.loc[shown.item, shown.evidence["attribute"]]
        return
    verb, person = re.fullmatch(r"This film (stars|was (?:co-)?directed by) (.+)\.", shown.sentence).groups()
    credited = items.loc[shown.item, "cast" if verb == "stars" else "directors"].split("|")
    assert person in [name.removesuffix(".") for name in credited]
    assert person.lower() not in items.loc[shown.item, "title"].lower()


def check_context(shown, own, opinions, items):
    assert WORDING.situation in shown.sentence


CHECKS = dict(
    zip(
        [style.name for style in STYLES],
        [check_avg, check_per, check_simu, check_simi, check_content, check_context],
        strict=True,
    )
)


def check_participant(name, history, situation, styles):
    opinions, items = tables(name)
    own = pd.Series({rated.item: rated.rating for rated in history})

    recommended = recommend(real_model(name), history, situation, styles, WORDING, np.random.default_rng(0))

    assert [shown.style for shown in recommended] == [style.name for style in styles]
    assert len({shown.item for shown in recommended} - set(own.index)) == len(styles)
    for shown in recommended:
        CHECKS[shown.style](shown, own, opinions, items)
        assert not re.search(rf"\b{re.escape(items.loc[shown.item, 'title'])}\b", shown.sentence, re.I)
        assert set(shown.fallbacks) <= set(FALLBACKS) - {"paired_by_style"}
        assert 1 <= shown.predicted <= 5
        # A NumPy scalar would either fail to encode or change its repr.
        assert repr(json.loads(json.dumps(asdict(shown), allow_nan=False))) == repr(asdict(shown))


@pytest.fixture(scope="module", params=["starter", "comoda"])
def name(request):
    check_support(real_model(request.param), STYLES, 12)
    return request.param


@pytest.mark.parametrize("answers", [[1], [3], [5], [1, 5], [1, 2, 3, 4, 5]], ids=str)
@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_every_participant_gets_six_true_sentences(name, answers, data):
    pool = real_model(name).rating_pool
    items = data.draw(st.lists(st.sampled_from(pool), min_size=12, max_size=12, unique=True))
    history = [Rated(item, data.draw(st.sampled_from(answers)), data.draw(SITUATIONS)) for item in items]

    check_participant(name, history, data.draw(SITUATIONS), data.draw(st.permutations(STYLES)))


@pytest.mark.parametrize("answer", [1, 3, 5])
def test_the_least_known_items_of_the_pool_are_enough(name, answer):
    first, last = ({factor: options[n] for factor, options in FACTORS.items()} for n in (0, -1))
    history = [Rated(item, answer, first) for item in real_model(name).rating_pool[-12:]]

    check_participant(name, history, last, STYLES)
