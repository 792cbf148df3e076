"""What every recommender must do, including one that another package adds."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from recommender import scorers
from recommender.model import fit
from recommender.ranking import Rated, rank
from recommender.scorers import BUILT_IN, fit_scorer, scorer_names
from recommender.settings import Settings
from tests.recommender.data import HAPPY, MOODS, SAD, dataset_of, planted, ratings_of

PLUGIN = """
import numpy as np

from recommender.scorers.base import Scorer, Scores


class BestRating(Scorer):
    def __init__(self, training):
        super().__init__(training)
        self.best = np.full(len(self.rated), training.scale.lowest)
        np.maximum.at(self.best, training.ratings.items, training.ratings.values)

    def score_history(self, history, target):
        return Scores(self.best, self.rated)

    def describe(self):
        return "Items were ranked by the best rating that anyone gave them."
"""
HISTORY = [Rated("c0", 5, HAPPY), Rated("c5", 4, SAD), Rated("d5", 1, {})]

every_scorer = pytest.mark.parametrize("name", [*BUILT_IN, "best"])


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    """A package laid out as an installer leaves it."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "best_rating.py").write_text(PLUGIN)
    info = folder / "best_rating-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: best-rating\nVersion: 1\nSummary: Each item's best rating\n")
    (info / "entry_points.txt").write_text(
        "[recwhy.recommenders]\nbest = best_rating:BestRating\nmean = best_rating:BestRating\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        scorers._added.cache_clear()
        yield folder
    scorers._added.cache_clear()


@cache
def small():
    """A tenth of the planted ratings, some without context, and an item that nobody rated."""
    dataset = planted(effect=0.5)
    ratings = dataset.ratings.sample(frac=0.1, random_state=0).reset_index(drop=True)
    ratings.loc[::7, "mood"] = pd.NA
    ratings.loc[0, "rating"] = 1
    unrated = pd.DataFrame([{"item": "new", "title": "New", "genres": "", "directors": ""}])
    return replace(dataset, ratings=ratings, items=pd.concat([dataset.items, unrated], ignore_index=True))


@cache
def model_of(name):
    return fit(small(), MOODS, Settings(method=name))


def test_another_package_adds_a_name_without_replacing_ours_or_loading_numpy(installed):
    code = (
        f"import sys; sys.path.append({str(installed)!r}); from recommender.scorers import scorer_names; "
        "print(scorer_names()['best'], 'numpy' in sys.modules)"
    )

    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True) == "Each item's best rating False\n"
    )
    assert list(scorer_names()) == [*BUILT_IN, "best"]
    assert type(model_of("mean").scorer).__name__ == "Mean"


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r"no recommender named “tarot”\. Choose from: hybrid, .*, best\."):
        Settings(method="tarot")


@every_scorer
def test_a_batch_a_known_user_and_a_newcomer_agree(name):
    scorer, items = model_of(name).scorer, small().items["item"]
    rows = [("3", HAPPY), ("stranger", SAD), ("3", SAD), ("7", {})]
    table = pd.concat([pd.DataFrame({"user": user, "item": items} | situation) for user, situation in rows])
    singly = [scorer.score_user(user, situation) for user, situation in rows]
    nobody = scorer.score(np.zeros(0, dtype=int), np.zeros(0), [], SAD)

    batch = scorer.predict(table)

    assert batch.values == pytest.approx(np.concatenate([each.values for each in singly]).clip(1, 5))
    assert batch.supported.tolist() == np.concatenate([each.supported for each in singly]).tolist()
    assert nobody.values.tolist() == singly[1].values.tolist()


@every_scorer
def test_unknown_items_get_a_rating_but_no_support(name):
    table = pd.DataFrame({"user": ["3", "nobody", "3"], "item": ["absent", "absent", "new"], "mood": "Bored"})

    predicted = model_of(name).scorer.predict(table)

    assert ((predicted.values >= 1) & (predicted.values <= 5)).all()
    assert predicted.supported.tolist() == [False, False, False]
    assert model_of(name).scorer.predict(table[:0]).values.tolist() == []


@every_scorer
def test_threads_and_pickles_give_the_same_ranking_and_change_nothing(name):
    model = model_of(name)
    expected = rank(model, HISTORY, HAPPY).scores.tolist()
    saved = pickle.dumps(model)

    with ThreadPoolExecutor(4) as pool:
        rankings = list(pool.map(lambda each: rank(each, HISTORY, HAPPY), [model, pickle.loads(saved)] * 8))

    assert [ranking.scores.tolist() for ranking in rankings] == [expected] * 16
    assert pickle.dumps(model) == saved


@every_scorer
@pytest.mark.parametrize(("lowest", "highest"), [(0, 100), (-10, 10), (0, 1)])
def test_a_participant_gets_the_same_scores_whatever_the_datas_scale(name, lowest, highest):
    ratings = small().ratings
    stretched = ratings.assign(rating=lowest + (ratings["rating"] - 1) / 4 * (highest - lowest))

    model = fit(replace(small(), ratings=stretched), MOODS, Settings(method=name))

    assert (model.scale.lowest, model.scale.highest) == (lowest, highest)
    assert rank(model, HISTORY, SAD).scores == pytest.approx(
        rank(model_of(name), HISTORY, SAD).scores, abs=1e-3
    )


@every_scorer
@pytest.mark.parametrize(
    "ratings",
    [
        ratings_of(ann={"x": 5}),
        ratings_of(ann={"x": 5, "y": 5}, bob={"x": 5, "y": 5}),
        ratings_of(ann={"x": 5}) * 3,
        [row | {"mood": ""} for row in ratings_of(ann={"x": 5}, bob={"y": 5})],
    ],
    ids=["one rating", "all alike", "repeats", "blank context"],
)
def test_the_thinnest_data_predicts_its_one_value(name, ratings):
    dataset = dataset_of(ratings)

    scorer = fit_scorer(name, dataset, Settings())

    assert scorer.predict(dataset.ratings).values == pytest.approx(5)


@every_scorer
def test_shuffled_ratings_give_no_gain_over_the_mean(name):
    dataset = planted(effect=0.5)
    ratings = dataset.ratings.assign(rating=np.random.default_rng(0).permutation(dataset.ratings["rating"]))
    training, hidden = ratings[::5], ratings.drop(ratings.index[::5])

    predicted = fit_scorer(name, replace(dataset, ratings=training), Settings()).predict(hidden).values

    assert np.sqrt(np.mean((predicted - hidden["rating"]) ** 2)) > 0.995 * hidden["rating"].std()


@every_scorer
def test_a_description_is_in_sentences_and_the_version_names_the_method(name):
    model = model_of(name)

    assert model.scorer.describe()[0].isupper()
    assert model.scorer.describe().endswith(".")
    assert model.version.startswith(f"{name}-")
