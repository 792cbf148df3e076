import io
import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from tests.analysis.multicriteria.made_up import ratings, survey

TABLE = ratings(users=8, items=5)


@pytest.fixture
def run(tmp_path):
    def run(table, *arguments, command="multicriteria"):
        table.to_csv(path := tmp_path / "ratings.csv", index=False)
        usual = ["--overall", "Overall", "--folds", "2"] if command == "multicriteria" else []
        call_command(command, path, *usual, *arguments, stdout=(out := io.StringIO()))
        return out.getvalue()

    return run


def test_it_says_what_it_used_and_how_the_tree_fared(run):
    text = " ".join(run(TABLE.assign(term="Fall")).split())
    assert "Predicting overall (1 to 5) from story and sound, on 40 rows in 2 folds (seed 0)." in text
    assert "The column term is left out, because it holds text." in text
    assert text.count("Confusion matrix of it2_id3") == 2


def test_errors_follow_the_scale(run):
    stretched = TABLE.assign(**{name: 25 * TABLE[name] - 75 for name in ("overall", "story", "sound")})
    usual, wide = (json.loads(run(table, "--json")) for table in (TABLE, stretched))
    assert wide["scale"] == [-50, 50]
    for task in ("given_criteria", "unseen_items"):
        assert wide[task]["it2_id3"]["mae"] == pytest.approx(25 * usual[task]["it2_id3"]["mae"])


def test_without_users_and_items_only_known_criteria_are_evaluated(run):
    result = json.loads(run(TABLE[["overall", "story", "sound"]], "--json"))
    assert np.sum(result["given_criteria"]["it2_id3"]["confusion"]) == 40
    assert result["unseen_items"] is None
    assert result["undefined"]["unseen_items"] == "no column is known to hold the user or the item"


def test_options_name_columns_as_the_file_spells_them(run):
    table = TABLE.set_axis(["Who?", "What", "Overall", "The story", "Sound"], axis="columns")
    options = ["--criteria", "The story,Sound", "--user", "Who?", "--item", "What", "--seed", "3", "--json"]
    result = json.loads(run(table, *options))
    assert [*result["columns"].values(), result["seed"]] == [
        "overall",
        ["the_story", "sound"],
        "who",
        "what",
        {},
        3,
    ]


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        (TABLE, ["--overall", "stars"], "stars"),
        (TABLE, ["--folds", "1"], "The number of folds must be from 2 to 20, not 1."),
        (TABLE, ["--seed", "-1"], "The seed must be 0 or more"),
        (TABLE.assign(user=1, item=1), [], "2 folds take 4 pairs of user and item, and the table has 1."),
    ],
)
def test_a_mistake_is_named(run, table, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(table, *arguments)


def test_analyze_can_leave_out_what_drives_satisfaction(run):
    table = survey(0, 10)
    assert "What drives satisfaction" in run(table, command="analyze")
    assert "What drives satisfaction" not in run(table, "--no-exploratory", command="analyze")
