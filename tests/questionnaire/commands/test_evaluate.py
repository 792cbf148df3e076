import io
import json

import pytest
from django.core.management import CommandError, call_command

from questionnaire.management.commands import _studies
from questionnaire.study.datasets import store_dataset
from recommender.evaluation import comparison
from recommender.scorers import DEFAULT_SCORER, scorer_names
from tests.recommender.data import planted

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def moods(db, monkeypatch):
    monkeypatch.setattr(_studies, "prepare_database", lambda: None)
    dataset = planted(effect=1.0)
    store_dataset("moods", dataset)
    return dataset


def run(*arguments):
    """What the command prints on standard output, and on standard error."""
    out, err = io.StringIO(), io.StringIO()
    call_command("evaluate", *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def scored(tmp_path, content, *arguments):
    (tmp_path / "test.csv").write_text(content)
    out, err = run("moods", "--test", tmp_path / "test.csv", "--json", *arguments)
    return json.loads(out), err


def test_the_text_and_the_json_give_the_same_figures():
    arguments = ["moods", "--models", "biases,mean", "--folds", 2, "--list-length", 3, "--cold-threshold", 7]
    found, text = json.loads(run(*arguments, "--json")[0]), " ".join(run(*arguments)[0].split())
    assert (found["default"], list(found["models"])) == (DEFAULT_SCORER, ["biases", "mean"])
    assert found["options"] == {
        "models": ["biases", "mean"],
        "folds": 2,
        "seed": 0,
        "list_length": 3,
        "cold_threshold": 7,
    }
    assert f"biases {found['models']['biases']['rmse']:.3f} ± {found['spread']['biases']['rmse']:.3f}" in text
    assert "A dash: not defined, because no item is cold" in text


def test_the_text_says_when_it_rests_on_a_sample(monkeypatch):
    arguments = ["moods", "--models", "mean", "--folds", 2]
    assert "sample" not in run(*arguments)[0]
    monkeypatch.setattr(comparison, "MOST_PREDICTED", 20)
    monkeypatch.setattr(comparison, "MOST_LISTED", 10)
    text = " ".join(run(*arguments)[0].split())
    assert "Errors are measured on a sample of" in text
    assert "20 in all, sampled from 320." in text


def test_every_row_of_a_test_file_is_scored_whatever_is_unknown(tmp_path, moods):
    rows = "user,item,rating,mood\n0,c0,5,Happy\nnew,c1,1,Sad\n0,new,2,\nnew,new,4,Bored\n0,c0,5,Happy\n"
    found, err = scored(tmp_path, rows)
    assert (list(found["models"]), found["basis"]["scored"], err) == (list(scorer_names()), 5, "")
    mean = moods.ratings["rating"].mean()
    assert found["models"]["mean"]["mae"] == pytest.approx(sum(abs(mean - r) for r in (5, 1, 2, 4, 5)) / 5)
    assert all(0 < metrics["mae"] <= metrics["rmse"] < 4 for metrics in found["models"].values())


def test_test_ratings_whose_pair_was_trained_on_get_a_warning(tmp_path):
    (tmp_path / "test.csv").write_text("user,item,rating\n0,c0,5\n0,c0,4\nnew,c0,3\n")
    text, _ = run("moods", "--test", tmp_path / "test.csv", "--models", "mean")
    assert "!! In 2 test ratings, the user had already rated the item" in text


def test_a_test_files_context_is_used_and_its_absence_is_pointed_out(tmp_path):
    only = ["--models", DEFAULT_SCORER]
    happy, _ = scored(tmp_path, "user,item,rating,Mood\nnew,c9,5,HAPPY\n", *only)
    unknown, err = scored(tmp_path, "user,item,rating\nnew,c9,5\n", *only)
    assert happy["models"][DEFAULT_SCORER]["mae"] < unknown["models"][DEFAULT_SCORER]["mae"] - 0.5
    assert "test.csv gives no mood, so that context counts as unknown." in err.splitlines()


def test_a_test_file_that_is_coded_unlike_the_data_set_is_pointed_out(tmp_path):
    _, err = scored(tmp_path, "user,item,rating,mood\nu0,i0,80,1\nu1,i1,4,2\n", "--models", "mean")
    assert err.splitlines() == [
        "test.csv has no user that the data set knows. Check that the two use the same ids.",
        "test.csv has no item that the data set knows. Check that the two use the same ids.",
        "test.csv has no mood that the data set knows: “1” is one of its own.",
        "test.csv has 1 rating outside the data set's scale of 1 to 5, which inflates the errors.",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent"], "There is no data set named absent. The data sets are: moods."),
        (["moods", "--models", "svd"], "There is no recommender named “svd”."),
        (["moods", "--folds", 1], "The folds must be from 2 to 20."),
        (["moods", "--seed", -1], "The seed must be from 0 to"),
        (["moods", "--list-length", 0], "The list length must be from 1 to 100."),
        (["moods", "--test", "absent.csv"], "absent.csv"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)


def test_a_bad_test_rating_is_named_by_row_and_column(tmp_path):
    with pytest.raises(CommandError, match=r"row 3, column “rating”: “good” is not a number"):
        scored(tmp_path, "user,item,rating\n0,c0,5\n0,c1,good\n")
