import pytest
from django.test import Client

from questionnaire.dashboard import exports
from questionnaire.models import Dataset, LogEntry, Role, State, Study
from questionnaire.study.datasets import load_dataset
from questionnaire.study.designs import design_of
from questionnaire.study.drafting import create_study
from questionnaire.study.exclusion import exclude_by_hand
from questionnaire.study.opening import change_state, simulated_cohort
from questionnaire.study.protocol.starting import fitted_protocol
from tests.support.exports import exported, take_part
from tests.support.studies import SHORT, add_finishers, make_study, signed_in, text_of

pytestmark = pytest.mark.django_db

PAGE = "/dashboard/studies/films/real/exports/"


@pytest.fixture
def study():
    return make_study(**SHORT)


@pytest.fixture
def editor(study):
    return signed_in("ed", study, Role.EDITOR)


def last_logged():
    return LogEntry.objects.values_list("actor", "action").latest("pk")


def test_a_download_is_named_and_logged(study):
    design = design_of(study.enrolling_id)
    take_part(design)

    response = signed_in("vi", study, Role.VIEWER).get(f"{PAGE}wide.csv")

    assert response.getvalue() == exported(design, "wide.csv")
    assert response["Content-Disposition"] == 'attachment; filename="films-wide.csv"'
    assert last_logged() == ("vi", "Exported films-wide.csv")


def test_only_editors_get_the_payments(study, editor):
    viewer, stranger = signed_in("vi", study, Role.VIEWER), signed_in("st")
    clients = (editor, viewer, stranger, Client())

    assert [each.get(f"{PAGE}payments.csv").status_code for each in clients] == [200, 403, 404, 302]
    assert ["payments.csv" in each.get(PAGE).text for each in (editor, viewer)] == [True, False]
    assert editor.get(f"{PAGE}other.csv").status_code == 404


def test_a_file_too_large_to_wait_for_points_to_the_command(study, editor, monkeypatch):
    monkeypatch.setitem(exports.MOST_PAGES, "study.xlsx", 10)
    add_finishers(study, 2)
    command = "recwhy export films --cohort real --file study.xlsx --out films-study.xlsx"

    refused = editor.get(f"{PAGE}study.xlsx")

    assert (refused.status_code, command in text_of(refused)) == (409, True)
    assert command in text_of(editor.get(PAGE))


def test_the_included_finishers_ratings_give_the_films_real_context_for_another_study(study, editor):
    design = design_of(study.enrolling_id)
    kept = [take_part(design) for _ in range(2)]
    exclude_by_hand(take_part(design), "a colleague")
    take_part(design, pages=4)
    change_state(study, State.CLOSED, "tester")
    assert "their ratings stay in the copy. Name of the copy" in text_of(editor.get(PAGE))

    response = editor.post(PAGE, {"name": "richer"})

    copy = Dataset.objects.get(name="richer")
    assert (response.url, copy.owner, study.dataset.factors) == (
        "/dashboard/datasets/richer/",
        editor.user,
        [],
    )
    assert last_logged() == ("ed", "Copied 10 first ratings into the data set richer")
    added = load_dataset(copy.digest).ratings.dropna()
    assert sorted(zip(added["item"], added["mood"], strict=True)) == sorted(
        (shown["item"], shown["situation"]["mood"]) for person in kept for shown in person.to_rate
    )
    sequel = create_study("sequel", fitted_protocol(copy, "en"), Dataset.objects.all(), editor.user)
    change_state(sequel, State.OPEN, "tester")
    sequel_design = design_of(sequel.enrolling_id)
    assert sorted(sequel_design.protocol.condition_names()) == ["location", "mood", "physical", "weather"]
    assert take_part(sequel_design).trials.count() == 6


def test_ratings_are_added_only_by_an_editor_from_a_closed_studys_real_participants(study, editor):
    add_finishers(study, 1)
    take_part(design_of(simulated_cohort(study).pk))
    assert "Close the study first" in text_of(editor.post(PAGE, {"name": "richer"}))
    Study.objects.update(state=State.CLOSED)

    assert signed_in("vi", study, Role.VIEWER).post(PAGE, {"name": "richer"}).status_code == 403
    assert editor.post(PAGE.replace("real", "simulated"), {"name": "richer"}).status_code == 409
    assert "Another data set is already named films" in text_of(editor.post(PAGE, {"name": "films"}))
    Dataset.objects.update(owner=signed_in("uploader").user)
    assert "only its uploader can copy it" in text_of(editor.post(PAGE, {"name": "richer"}))
    assert list(Dataset.objects.values_list("name", flat=True)) == ["films"]
