import io
import json

import pytest

from analysis.settings import AIMS
from questionnaire.models import Trial
from questionnaire.study.designs import design_of
from questionnaire.study.exclusion import exclude_by_hand
from questionnaire.study.exports import records
from questionnaire.study.exports.delimited import guarded
from questionnaire.study.exports.tables import data_tables
from questionnaire.study.protocol.rules import SITUATION_PREFIX, TAKEN_NAMES
from questionnaire.study.tables import read_table
from tests.support.exports import awkward_design, exported, exported_rows, picked, take_part
from tests.support.studies import SHORT, make_study

pytestmark = pytest.mark.django_db


@pytest.fixture
def design():
    return awkward_design()


def test_responses_have_a_row_for_each_trial_of_a_finisher(design):
    take_part(design, pages=len(design.steps) - 1)
    person = take_part(design, remarks="Très bien")
    exclude_by_hand(person, "a colleague")

    rows = exported_rows(design, "responses.csv")

    assert list(rows[0])[:15] == [
        *("participant", "style", "seconds", "rating_explained", "rating_detailed", *AIMS),
        *("position", "item", "title", "explanation"),
    ]
    assert picked(rows, "item", "explanation") == list(
        person.trials.order_by("position").values_list("item", "sentence")
    )
    assert picked(rows[:3], "position", "seconds", "browser_seconds", "hidden", "rating_detailed") == [
        ("1", "1.5", "1.5", "0", "1"),
        ("2", "", "2.5", "1", "2"),
        ("3", "3.5", "3.5", "0", "3"),
    ]
    assert set(picked(rows, "participant", "adult", "remarks", "fun", "situation_mood", "excluded")) == {
        (design.label(person.pk), "Oui", "Très bien", "1", person.situation["mood"], "a colleague")
    }


def test_a_later_round_repeats_the_survey_answers_of_its_style(design):
    take_part(design)

    answers = picked(exported_rows(design, "responses.csv"), "style", "trust")

    assert [trust for _, trust in answers[:3]] == ["1", "2", "3"]
    assert answers[3:] != answers[:3]
    assert sorted(answers[3:]) == sorted(answers[:3])


def test_the_wide_table_holds_the_long_one_by_style_and_round(design):
    take_part(design)
    take_part(design, pages=9)

    [wide] = exported_rows(design, "wide.csv")

    for place, row in enumerate(exported_rows(design, "responses.csv")):
        style = row["style"].lstrip("'")
        for name in ("seconds", "rating_explained", "rating_detailed", "item", "position"):
            assert wide[f"{name}.{style}.{place // 3 + 1}"] == row[name]
        assert (wide[f"trust.{style}"], wide["participant"]) == (row["trust"], row["participant"])


def test_a_drop_outs_answers_are_all_within_reach(design):
    early, late = take_part(design, pages=3), take_part(design, pages=20, awake="A")

    ratings, trials = exported_rows(design, "ratings.csv"), exported_rows(design, "trials.csv")

    assert picked(ratings, "item", "rating", "situation_weather", "status") == [
        (shown["item"], str(position), shown["situation"]["weather"], "unfinished")
        for person, count in ((early, 2), (late, 5))
        for position, shown in enumerate(person.to_rate[:count], start=1)
    ]
    assert picked(trials[:3], "rating_explained", "rating_detailed", "trust") == [
        ("1", "1", "1"),
        ("2", "2", ""),
        ("3", "3", ""),
    ]
    assert [json.loads(row["evidence"]) for row in trials] == [
        trial.evidence for trial in Trial.objects.order_by("position")
    ]


def test_participants_lists_everyone_who_consented(design, monkeypatch):
    monkeypatch.setattr(records, "PARTICIPANTS_A_QUERY", 3)
    take_part(design, pages=0)
    take_part(design, pages=1, adult="Non")
    take_part(design, pages=3, awake="A")
    take_part(design)

    rows = exported_rows(design, "participants.csv")

    assert picked(rows, "status", "pages_answered", "adult", "awake", "failed_checks", "fun") == [
        ("unfinished", "0", "", "", "0", ""),
        ("screened_out", "1", "Non", "", "0", ""),
        ("unfinished", "3", "Oui", "A", "1", ""),
        ("finished", "23", "Oui", "B", "0", "1"),
    ]
    assert [bool(row["minutes"]) for row in rows] == [False, True, False, True]


def test_a_study_without_demographics_or_factors_has_no_such_columns():
    design = design_of(make_study(**SHORT, factors=[]).enrolling_id)
    take_part(design)

    [row] = exported_rows(design, "wide.csv")

    assert list(row)[-4:] == ["transparency.Avg", "square_row", "finished_at", "excluded"]
    assert len(exported_rows(design, "ratings.csv")) == 5


def test_payments_go_by_panel_id_and_hold_no_label_or_answer(design):
    exclude_by_hand(take_part(design, panel_id="zed"), "wrote nonsense")
    take_part(design, pages=2, panel_id="-abe")
    take_part(design, pages=2)

    rows = exported_rows(design, "payments.csv")

    assert (
        ",".join(rows[0])
        == "panel_id,panel_study,panel_session,status,consented_at,finished_at,minutes,excluded"
    )
    assert picked(rows, "panel_id", "panel_session", "status", "excluded") == [
        ("'-abe", "session-of--abe", "unfinished", "0"),
        ("zed", "session-of-zed", "finished", "1"),
    ]


def test_text_is_guarded_and_negative_numbers_are_not(design):
    take_part(design, remarks='=1+1, "é"\nsuite')
    Trial.objects.update(predicted=-0.25)

    content = exported(design, "responses.csv")

    assert content.startswith(b"\xef\xbb\xbfparticipant,")
    assert set(picked(exported_rows(design, "responses.csv"), "remarks", "predicted")) == {
        ('\'=1+1, "é"\nsuite', "-0.25")
    }
    assert set(read_table(io.BytesIO(content), ["remarks"])["remarks"]) == {'=1+1, "é"\nsuite'}


@pytest.mark.parametrize("start", "=+-@\t\r")
def test_the_reader_undoes_each_guard(start):
    [cell] = guarded([f"{start}A1"])

    assert cell == f"'{start}A1"
    assert read_table(io.BytesIO(f'a,b\n"{cell}",1'.encode()), ["a"])["a"].tolist() == [f"{start}A1".strip()]


def test_the_codebook_describes_every_column_in_the_protocols_words(design):
    entries = {(row["table"], row["column"]): row for row in exported_rows(design, "codebook.csv")}

    assert list(entries) == [
        (table, column)
        for table in ("responses", "wide", "ratings", "participants", "trials")
        for column in exported(design, f"{table}.csv").decode("utf-8-sig").strip().split(",")
    ]
    assert picked([entries["wide", "fun"], entries["wide", "remarks"]], "type", "meaning", "values") == [
        ("number", "“Amusant ?”", "1 = Non | 2 = Un peu | 3 = Très"),
        ("text", "“Un mot sur les films ?”", "Free text"),
    ]


def test_no_question_can_take_the_name_of_a_column_beside_it(design):
    tables = [{column.name for column in table.columns} for table in data_tables(design)]
    beside = set().union(*(names for names in tables if "remarks" in names))

    free = {
        name for name in beside - TAKEN_NAMES if "." not in name and not name.startswith(SITUATION_PREFIX)
    }

    assert free == {"adult", "remarks", "fun", "awake"}
