from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from questionnaire.models import Answer, LogEntry, Participant, State, Trial
from questionnaire.study.opening import change_state
from tests.support.studies import SHORT, let_pass, make_study, visit
from tests.support.visitor import Visitor

pytestmark = pytest.mark.usefixtures("db", "no_patience")

PROLIFIC = {"panel": "prolific", "exits": {"finished": "DONE1", "declined": "NOPE2", "screened_out": "OUT3"}}
SONA_URL = "https://school.sona-systems.com/webstudy_credit.aspx?experiment_id=1&credit_token=ab&survey_code="
SONA = {"panel": "sona", "exits": {"finished": f"{SONA_URL}XXXX"}}
LINK = "/s/films/?PROLIFIC_PID=ann&STUDY_ID=st&SESSION_ID=one"


def way_out(page):
    return [link["href"] for link in page.soup.select("a.button")]


def decline(visitor):
    form = visitor.page.soup.select("main form")[1]
    query = "&".join(f"{field['name']}={field['value']}" for field in form.select("input"))
    return visitor.fetch(f"{form['action']}?{query}")


def test_opening_the_link_and_declining_write_nothing():
    make_study(recruitment=PROLIFIC)
    with CaptureQueriesContext(connection) as queries:
        visitor = visit(LINK)
        page = decline(visitor)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert (page.step, dict(visitor.client.cookies)) == ("declined", {})
    assert way_out(page) == ["https://app.prolific.com/submissions/complete?cc=NOPE2"]
    assert page.soup.find("a", string="I have changed my mind")["href"] == LINK


def test_consenting_twice_without_cookies_makes_one_participant():
    make_study()
    visitor = visit()
    consent = visitor.page
    first = visitor.send()
    visitor.client.cookies.clear()
    assert visitor.send(consent).url == first.url
    assert Participant.objects.count() == 1


def test_the_public_link_resumes_by_cookie_and_lets_someone_else_start():
    make_study()
    visitor = visit()
    own_link = visitor.go_to("rate").url
    again = Visitor("/s/films/", visitor.client)
    assert (urlsplit(again.page.url).path, again.page.step) == (own_link, "rate")
    assert again.follow("Start as someone new").step == "consent"
    assert again.send().url != own_link


def test_two_tabs_of_the_consent_page_make_one_participant():
    make_study()
    first = visit()
    second = Visitor("/s/films/", first.client)
    assert first.send().url == second.send().url


def test_any_study_records_prolifics_ids():
    make_study()
    visit(LINK).send()
    assert Participant.objects.values_list("panel_id", "panel_study", "panel_session").get() == (
        "ann",
        "st",
        "one",
    )


def test_the_code_appears_only_after_the_last_answer():
    make_study(**SHORT, recruitment=PROLIFIC)
    visitor = visit(LINK)
    while visitor.page.step != "done":
        assert "DONE1" not in visitor.page.html
        visitor.send()
    assert way_out(visitor.page) == ["https://app.prolific.com/submissions/complete?cc=DONE1"]


def test_the_same_prolific_link_resumes_with_no_cookie():
    make_study(recruitment=PROLIFIC)
    own_link = visit(LINK).go_to("context").url
    again = visit(LINK)
    assert (again.page.url, again.page.step, Participant.objects.count()) == (own_link, "context", 1)


@pytest.mark.parametrize(
    "query", ["PROLIFIC_PID=ann", "PROLIFIC_PID=ann&SESSION_ID=two", "PROLIFIC_PID=+ann&SESSION_ID="]
)
def test_an_id_alone_neither_counts_twice_nor_opens_the_answers(query):
    make_study(recruitment=PROLIFIC)
    opened_earlier = visit(f"/s/films/?{query}")
    visit(LINK).go_to("rate")
    token = Participant.objects.get().token
    for page in (visit(f"/s/films/?{query}").page, opened_earlier.send()):
        assert page.step == "id_taken"
        assert token not in page.html + page.url + str(page.headers)
    assert Participant.objects.count() == 1


def test_unfilled_placeholders_identify_nobody():
    make_study(recruitment=PROLIFIC)
    link = "/s/films/?PROLIFIC_PID={{%25PROLIFIC_PID%25}}&SESSION_ID={{%25SESSION_ID%25}}"
    assert visit(link).send().url != visit(link).send().url
    visit("/s/films/?PROLIFIC_PID=bo&SESSION_ID={{%25SESSION_ID%25}}").send()
    assert visit("/s/films/?PROLIFIC_PID=bo&SESSION_ID={{%25SESSION_ID%25}}").page.step == "id_taken"


def test_another_id_on_the_same_device_is_another_participant():
    make_study(recruitment=PROLIFIC)
    first = visit(LINK)
    first.go_to("rate")
    assert Visitor("/s/films/?PROLIFIC_PID=bo", first.client).send().step == "demographics"
    assert Participant.objects.count() == 2


@pytest.mark.parametrize("bad", ["a%0Ab", "x" * 201])
def test_a_damaged_id_is_refused(bad):
    make_study()
    assert visit(f"/s/films/?PROLIFIC_PID={bad}").page.step == "bad_link"


def test_sona_gets_its_code_back_and_resumes_only_by_cookie():
    make_study(**SHORT, recruitment=SONA)
    visitor = visit("/s/films/?id=1234")
    assert way_out(visitor.go_to("done")) == [f"{SONA_URL}1234"]
    assert Visitor("/s/films/?id=1234", visitor.client).page.step == "done"
    assert visit("/s/films/?id=1234").page.step == "id_taken"


def test_a_general_redirect_carries_the_id_as_text():
    exits = {"finished": "https://panel.example/done?who={id}&ok=1"}
    make_study(**SHORT, recruitment={"panel": "redirect", "id_parameter": "uid", "exits": exits})
    assert way_out(visit("/s/films/?uid=a%26b").go_to("done")) == [
        "https://panel.example/done?who=a%26b&ok=1"
    ]


def test_an_answer_can_screen_out_and_free_the_place():
    question = {"name": "adult", "prompt": "18 or over?", "choices": ["No", "Yes"], "screens_out": ["No"]}
    make_study(demographics=[question], recruitment=PROLIFIC | {"quota": 1})
    visitor = visit(LINK)
    form = visitor.go_to("demographics")
    page = visitor.send(adult="No")
    assert (page.step, way_out(page)) == (
        "screened_out",
        ["https://app.prolific.com/submissions/complete?cc=OUT3"],
    )
    assert visitor.send(form, step="rate-1", rating="3").step == "screened_out"
    assert (Answer.objects.count(), visit().page.step) == (1, "consent")


def test_a_quota_counts_finishers_and_the_active_but_not_drop_outs():
    make_study(**SHORT, recruitment={"quota": 2})
    at_consent, slow = visit(), visit()
    visit().go_to("done")
    slow.go_to("rate")
    assert (visit().page.step, at_consent.send().step) == ("full", "full")
    let_pass(minutes=31)
    assert visit().go_to("done")
    assert visit().page.step == "full"
    assert slow.go_to("done")


def test_states_decide_who_may_start_and_who_may_go_on():
    study = make_study(state=State.DRAFT, **SHORT, title="Still secret")
    assert visit().page.step == "not_open"
    assert "Still secret" not in visit().page.html
    change_state(study, State.PILOT, "tester")
    pilot = visit()
    pilot.go_to("context")
    change_state(study, State.OPEN, "tester")
    real = Visitor("/s/films/", pilot.client)
    real.go_to("rate")
    pilot.go_to("done")
    assert list(Participant.objects.order_by("pk").values_list("cohort__name", flat=True)) == [
        "pilot",
        "real",
    ]
    change_state(study, State.PAUSED, "tester")
    assert (visit().page.step, real.send().step) == ("paused", "rate")
    change_state(study, State.CLOSED, "tester")
    answers = Answer.objects.count()
    assert (visit().page.step, real.send().step, pilot.reload().step) == ("closed", "closed", "done")
    assert Answer.objects.count() == answers


@pytest.mark.parametrize("when", ["rate", "details", "done"])
def test_withdrawing_deletes_everything_of_theirs_and_nothing_else(when):
    make_study(**SHORT, recruitment=PROLIFIC)
    visit().go_to("done")
    visitor = visit(LINK)
    own_link = visitor.go_to(when).url
    visitor.follow("Withdraw from the study")
    assert Participant.objects.count() == 2
    assert visitor.send().step == "withdrawn"
    assert (Participant.objects.get().panel_id, Answer.objects.count(), Trial.objects.count()) == ("", 9, 1)
    assert visitor.client.get(own_link).status_code == 404
    entry = LogEntry.objects.last()
    assert (entry.actor, entry.action[:9]) == ("(the participant)", "Deleted p")


def test_a_pilots_participant_does_not_become_real_when_the_study_opens():
    study = make_study(state=State.PILOT)
    at_consent, own_link = visit(), visit(LINK).go_to("rate").url
    change_state(study, State.OPEN, "tester")
    assert (visit(LINK).page.url, at_consent.send().step) == (own_link, "consent")
    assert not study.enrolling.participants.exists()


def test_withdrawing_does_not_free_the_id_and_still_leads_back_with_it():
    exits = {"finished": "https://p.example/", "declined": "https://p.example/no?who={id}"}
    make_study(recruitment={"panel": "redirect", "exits": exits})
    visitor = visit("/s/films/?id=77")
    visitor.go_to("rate")
    visitor.follow("Withdraw from the study")
    assert way_out(visitor.send()) == ["https://p.example/no?who=77"]
    assert (visit("/s/films/?id=77").page.step, visit("/s/films/?id=78").page.step) == ("id_taken", "consent")


@pytest.mark.parametrize("answers", [[], ["No"]])
def test_a_shared_computer_always_offers_a_fresh_start(answers):
    question = {"name": "adult", "prompt": "18 or over?", "choices": ["No", "Yes"], "screens_out": ["No"]}
    make_study(demographics=[question])
    first = visit()
    first.send()
    for answer in answers:
        first.send(adult=answer)
    assert Visitor("/s/films/", first.client).follow("Start as someone new").step == "consent"
