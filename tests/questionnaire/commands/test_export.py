import pytest
from django.core.management import CommandError, call_command

from questionnaire.models import LogEntry, State
from questionnaire.study.designs import design_of
from questionnaire.study.log import COMMAND_LINE
from questionnaire.study.opening import change_state, simulated_cohort
from tests.support.exports import exported, picked, rows_in, take_part
from tests.support.studies import SHORT, make_study

pytestmark = pytest.mark.django_db


@pytest.fixture
def study(monkeypatch):
    monkeypatch.setattr("questionnaire.management.commands._studies.prepare_database", lambda: None)
    study = make_study(**SHORT)
    take_part(design_of(simulated_cohort(study).pk))
    return study


def test_with_no_options_it_prints_the_real_finishers_without_a_byte_order_mark(study, capsysbinary):
    design = design_of(study.enrolling_id)
    take_part(design, pages=7)
    person = take_part(design)

    call_command("export", "films")

    printed = capsysbinary.readouterr().out
    assert printed.startswith(b"participant,style,seconds,")
    assert picked(rows_in(printed), "participant", "seconds") == [(design.label(person.pk), "1.5")]
    assert LogEntry.objects.values_list("actor", "action").latest("pk") == (
        COMMAND_LINE,
        "Exported responses.csv of the real participants",
    )


def test_a_saved_file_is_the_download(study, tmp_path):
    call_command("export", "films", "--cohort=simulated", "--file=ratings.csv", f"--out={tmp_path}")

    design = design_of(simulated_cohort(study).pk)
    assert (tmp_path / "ratings.csv").read_bytes() == exported(design, "ratings.csv")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--file=study.zip", "study.zip is not text. Say where to save it"),
        ("--file=other.csv", "invalid choice: 'other.csv'"),
        ("--out=nowhere/a.csv", "There is no folder nowhere"),
        ("--out=a.xlsx", "responses.csv cannot be saved as .xlsx"),
        (f"--out={'a' * 300}", "File name too long"),
    ],
)
def test_a_mistake_is_named(study, option, message):
    with pytest.raises(CommandError, match=message):
        call_command("export", "films", option)


def test_add_ratings_takes_real_participants_only(study, capsys):
    change_state(study, State.CLOSED, "tester")
    with pytest.raises(CommandError, match="There are no ratings to add"):
        call_command("add_ratings", "films", "richer")
    change_state(study, State.OPEN, "tester")
    take_part(design_of(study.enrolling_id))
    change_state(study, State.CLOSED, "tester")

    call_command("add_ratings", "films", "richer")

    assert capsys.readouterr().out == (
        "The data set richer has 5 ratings from films. "
        "If someone withdraws later, their ratings stay in the copy.\n"
    )
