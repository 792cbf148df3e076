import json

import pytest
from django.core.management import CommandError, call_command

from questionnaire.management.commands import _studies
from questionnaire.models import Dataset
from questionnaire.study.datasets import read_test_file
from tests.support.files import write

pytestmark = pytest.mark.django_db

VISITS = "Guest,Place,Marks,Day,With,timestamp\nal,r1,7,1,Kids,5\nal,r2,9,2,,6\nbo,r1,2,1,Kids,7\n"
COLUMNS = ["--user", "guest", "--item", "place", "--rating", "marks"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(_studies, "prepare_database", lambda: None)

    def run(*options, text=VISITS):
        call_command("import_dataset", "visits", str(write(tmp_path, {"v.csv": text})), *COLUMNS, *options)
        return capsys.readouterr().out

    return run


def test_says_what_was_read_and_left_out(run):
    lines = run("--noun", "restaurant").splitlines()

    assert lines[:3] == [
        "Stored 3 ratings by 2 users of 2 items, from 2 to 9.",
        "Read from v.csv, as a table with a row for each rating.",
        "Each restaurant has: title.",
    ]
    assert {"  with: Kids (unknown in 1)", "  timestamp: dates or times"} <= set(lines)


@pytest.mark.parametrize(
    ("context", "factors"), [(["day,with"], ["day", "with"]), (["With", "Day"], ["with", "day"]), ([], [])]
)
def test_prints_the_chosen_context_as_json(run, context, factors):
    summary = json.loads(run("--json", "--context", *context))

    assert [summary[name] for name in ("ratings", "users", "items", "styles")] == [3, 2, 2, []]
    assert list(summary["factors"]) == factors


def test_a_test_file_is_read_with_the_columns_of_the_import(run, tmp_path):
    run("--context", "day")

    ratings = read_test_file(tmp_path / "v.csv", Dataset.objects.get()).ratings

    assert ratings.iloc[1].to_dict() == {"user": "al", "item": "r2", "rating": 9, "day": "2"}


def test_one_bad_value_stores_nothing(run):
    with pytest.raises(CommandError, match=r"v\.csv, row 5, column “Marks”: the cell is blank"):
        run(text=f"{VISITS}cy,r1,,1,,8\n")

    assert not Dataset.objects.exists()
