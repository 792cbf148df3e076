import json

import pytest
from django.core.management import CommandError, call_command

from questionnaire.management.commands import _studies
from questionnaire.models import Dataset
from questionnaire.study.datasets import load_dataset, read_test_file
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


def test_a_code_for_missing_among_the_ratings_is_pointed_out(run, tmp_path, capsys):
    rows = "".join(f"al,r{mark},{mark}\n" for mark in (1, 2, 4, 5, 99))
    path = write(tmp_path, {"v.csv": f"Guest,Place,Marks\n{rows}"})

    call_command("import_dataset", "visits", str(path), *COLUMNS)

    assert capsys.readouterr().err.startswith("The rating jumps from 5 to 99. If one is a code for “missing”")


@pytest.mark.parametrize("header", ["Nom", "Titre"])
def test_a_french_header_gives_the_titles(run, tmp_path_factory, header):
    places = tmp_path_factory.mktemp("items") / "places.csv"
    places.write_text(f"Place;{header}\nr1;Léa\xa0: bistrot\nr2;Lotus\n", "cp1252")

    run("--items", places)

    items = load_dataset(Dataset.objects.get().digest).items
    assert items.to_numpy().tolist() == [["r1", "Léa\xa0: bistrot"], ["r2", "Lotus"]]
