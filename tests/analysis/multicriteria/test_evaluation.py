import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from analysis.multicriteria import evaluation
from analysis.multicriteria.baselines import Prediction
from analysis.multicriteria.evaluation import evaluate, given_criteria, unseen_items
from analysis.multicriteria.metrics import score
from analysis.multicriteria.ratings import read_ratings
from analysis.multicriteria.unseen import Pairs, by_biases
from tests.analysis.multicriteria.made_up import ratings

RATINGS = read_ratings(ratings(), "overall")
PAIRS = Pairs(RATINGS.users, RATINGS.items)
TEST = np.arange(400) % 7 == 0


def as_lists(predictions):
    return {name: np.array(prediction).tolist() for name, prediction in predictions.items()}


def test_no_model_sees_a_held_out_overall_rating():
    changed = replace(RATINGS, overall=np.where(TEST, 99, RATINGS.overall))
    assert as_lists(given_criteria(changed, 0, TEST)) == as_lists(given_criteria(RATINGS, 0, TEST))


def test_no_model_sees_any_rating_of_an_unseen_item():
    changed = replace(
        RATINGS,
        overall=np.where(TEST, 99, RATINGS.overall),
        criteria=np.where(TEST[:, None], 99, RATINGS.criteria),
    )
    assert as_lists(unseen_items(changed, PAIRS, 0, TEST)) == as_lists(unseen_items(RATINGS, PAIRS, 0, TEST))


def test_criteria_on_another_scale_give_the_same_predictions():
    table = ratings()
    percent = read_ratings(
        table.assign(story=25 * table["story"] - 25, sound=25 * table["sound"] - 25), "overall"
    )

    assert percent.notes == [
        "The criteria run from 0 to 100, so they are mapped end to end onto the overall rating's scale."
    ]
    assert as_lists(given_criteria(percent, 0, TEST)) == as_lists(given_criteria(RATINGS, 0, TEST))
    assert as_lists(unseen_items(percent, PAIRS, 0, TEST)) == as_lists(unseen_items(RATINGS, PAIRS, 0, TEST))


def test_shuffling_the_overall_rating_brings_every_model_down_to_the_baseline():
    real = read_ratings(ratings(users=60, items=20), "overall")
    shuffled = replace(real, overall=np.random.default_rng(0).permutation(real.overall))
    before, after = evaluate(real, folds=2), evaluate(shuffled, folds=2)
    best_constant = np.abs(real.overall - np.median(real.overall)).mean()
    for task in ("given_criteria", "unseen_items"):
        skilled, chance = getattr(before, task), getattr(after, task)
        assert skilled["it2_id3"].mae < 0.5 * skilled["median"].mae
        assert min(model.mae for model in chance.values()) > 0.99 * best_constant
        assert max(model.auc for model in chance.values()) < 0.55
        assert "shows no skill" in after.verdicts[task]
    assert before.rules[0].conditions[0][0] == "story"
    assert after.rules == []


def test_folds_keep_the_rows_of_a_user_and_item_together():
    twice = read_ratings(pd.concat([ratings()] * 2), "overall")
    folds = np.array(evaluation._test_rows(twice, Pairs(twice.users, twice.items), 5, seed=0))
    assert (folds[:, :400] == folds[:, 400:]).all()
    assert (folds.sum(axis=0).tolist(), folds.sum(axis=1).tolist()) == ([1] * 800, [160] * 5)


def test_a_stranger_and_a_new_item_get_the_mean():
    known = Pairs(np.array([0, 1]), np.array([0, 0]))
    predicted = by_biases(known, np.array([[1.0], [5.0]]), Pairs(np.array([1, 2]), np.array([0, 1])))
    assert predicted.tolist() == [[3 + 2 / 4], [3]]


def test_scores_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    true = RATINGS.overall
    raw = true + random.normal(size=400)
    said = raw.round().clip(1, 5)
    scores = score(true, Prediction(said, raw), [TEST, ~TEST])
    liked, chosen = true >= 4, said >= 4
    assert [scores.mae, scores.precision, scores.recall, scores.auc] == pytest.approx(
        [
            metrics.mean_absolute_error(true, said),
            metrics.precision_score(liked, chosen),
            metrics.recall_score(liked, chosen),
            metrics.roc_auc_score(liked, raw),
        ]
    )
    expected = [metrics.fbeta_score(liked, chosen, beta=beta) for beta in (0.5, 1, 2)]
    assert [scores.f05, scores.f1, scores.f2] == pytest.approx(expected)
    assert scores.confusion == metrics.confusion_matrix(np.sign(true - 3), np.sign(said - 3)).tolist()
    assert scores.fold_sd["mae"] == pytest.approx(abs(np.subtract(*scores.fold_mae)) / 2**0.5)


def test_the_verdict_names_every_model_that_wins():
    def off_by(error):
        return score(RATINGS.overall, Prediction(*[RATINGS.overall + error] * 2), [TEST, ~TEST])

    models = {"it2_id3": off_by(0.3), "cart": off_by(0.2), "linear": off_by(0.4), "median": off_by(1)}
    assert evaluation.verdict(models) == "it2_id3 (MAE 0.3000) loses to cart (0.2000)."


@pytest.mark.skipif(not os.environ.get("RECWHY_DATASETS"), reason="RECWHY_DATASETS is not set")
def test_yahoo_movies_meets_its_targets():
    table = pd.read_csv(Path(os.environ["RECWHY_DATASETS"], "yahoo-movies", "multi_YM.csv"))
    result = evaluate(read_ratings(table, "overall"))
    assert result.given_criteria["it2_id3"].mae <= 0.32
    assert result.unseen_items["it2_id3"].mae < 0.591
