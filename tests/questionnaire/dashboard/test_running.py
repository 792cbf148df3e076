import json

import pytest
from bs4 import BeautifulSoup

from questionnaire import background
from questionnaire.dashboard import reports
from questionnaire.models import Job, LogEntry, Participant, Report, Role, State, Study
from questionnaire.study.designs import design_of
from questionnaire.study.jobs import run_job
from questionnaire.study.monitoring import arrivals_of, funnel_of
from tests.support.studies import SHORT, add_finishers, let_pass, make_study, signed_in, text_of, visit

pytestmark = pytest.mark.usefixtures("db", "no_patience")

STUDY = "/dashboard/studies/films/"
REAL = f"{STUDY}real/"
SECTIONS = ["summary", "behaviour", "survey", "correlations", "fuzzy", "methods"]


@pytest.fixture
def admin():
    return signed_in("admin", is_superuser=True)


def test_the_funnel_tells_where_people_are_and_where_they_stopped():
    study = make_study()
    for step in ("demographics", "rate", "rate", "survey"):
        visit().go_to(step)
    let_pass(hours=2)
    visit().go_to("details")
    visit().go_to("done")
    design = design_of(study.enrolling_id)
    funnel = funnel_of(design)
    assert (funnel.consented, funnel.active, funnel.stopped, funnel.finished) == (6, 1, 4, 1)
    stages = [(stage.label, stage.reached, stage.lost) for stage in funnel.stages]
    assert stages == [
        ("Demographics", 5, 1),
        ("First ratings", 3, 2),
        ("Situation", 3, 0),
        ("Explanations", 2, 0),
        ("Details", 2, 0),
        ("Survey", 1, 1),
    ]
    arrivals = arrivals_of(design)
    assert (arrivals.each, arrivals.counts[-3:], sum(arrivals.counts)) == ("hour", [4, 0, 2], 6)


@pytest.mark.parametrize("finishers", [0, 1, 2])
def test_an_empty_or_tiny_study_shows_helpful_pages(admin, finishers):
    add_finishers(make_study(), finishers)
    for page in [
        "",
        "live/",
        "participants/",
        "reports/",
        "exports/",
        *(f"results/{each}/" for each in SECTIONS),
    ]:
        response = admin.get(REAL + page)
        assert response.status_code == 200
        assert "nan" not in response.text.lower().replace(">", " ").replace("<", " ").split()
    summary = text_of(admin.get(f"{REAL}results/"))
    assert ("Nobody has finished yet" if finishers == 0 else "Table 3") in summary


def test_simulating_fills_a_marked_view_and_leaves_the_real_one_empty(admin):
    make_study(**SHORT)
    assert admin.post(f"{STUDY}simulate/").url == f"{STUDY}simulated/"
    admin.post(f"{STUDY}simulate/")
    assert admin.get(STUDY).headers["Refresh"] == "2"
    run_job(Job.objects.get().pk)
    simulated = text_of(admin.get(f"{STUDY}simulated/results/"))
    assert "Simulated participants." in simulated
    assert "147 participants" in simulated
    assert "Nobody has finished yet" in text_of(admin.get(f"{REAL}results/"))
    assert admin.get(f"{REAL}reports/{Report.objects.first().pk}/").status_code == 404


def test_report_now_stores_a_report_with_every_table_and_file(admin):
    add_finishers(make_study(), 6)
    page = admin.post(f"{REAL}reports/", follow=True)
    for words in ("Table 3", "Table 4", "Table 5", "Table 6", "ANOVA", "Tukey"):
        assert words in text_of(page)
    assert "On request 6 participants" in text_of(admin.get(f"{REAL}reports/"))
    files = f"{REAL}reports/{Report.objects.get().pk}/files/"
    assert json.loads(admin.get(f"{files}report.json").text)["participants"] == 6
    fuzzy = BeautifulSoup(admin.get(files.replace("files", "fuzzy")).text, "html.parser")
    chart = admin.get(fuzzy.select_one(".report img")["src"])
    assert (chart["Content-Type"], b"<svg" in chart.content) == ("image/svg+xml", True)
    assert admin.get(f"{files}secret.txt").status_code == 404
    assert LogEntry.objects.last().action == "Exported films-report.json"


def test_a_large_studys_report_goes_to_the_background_once(admin, monkeypatch):
    add_finishers(make_study(**SHORT), 2)
    sent = []
    monkeypatch.setattr(reports, "BUILD_IN_PAGE_UP_TO", 1)
    monkeypatch.setattr(background, "build_report", sent.append)
    for _ in range(2):
        response = admin.get(f"{REAL}results/")
        assert (response["Refresh"], "Analysing 2 participants" in text_of(response)) == ("3", True)
    assert sent == [Report.objects.get().pk]


def test_edited_weights_take_effect_and_start_from_the_protocols(admin):
    add_finishers(make_study(**SHORT, weights={"efficiency": 1}), 5)
    aims = ["efficiency", "effectiveness", "persuasiveness", "satisfaction", "trust", "transparency"]

    def fuzzy():
        return json.loads(Report.objects.last().results)["fuzzy"]["Avg"]

    page = f"{REAL}results/fuzzy/"
    admin.get(page)
    assert fuzzy()["membership"] == fuzzy()["matrix"]["efficiency"]
    nothing = dict.fromkeys(aims, "0") | {"operator": "weighted_sum"}
    assert "At least one aim needs a weight" in text_of(admin.post(page, nothing))
    admin.post(page, nothing | {"trust": "2.5"}, follow=True)
    assert fuzzy()["membership"] == fuzzy()["matrix"]["trust"] != fuzzy()["matrix"]["efficiency"]
    admin.post(page, nothing | {"preset": "provider", "operator": "max_min"}, follow=True)
    settings = Report.objects.last().settings
    assert (settings["operator"], settings["weights"]["persuasiveness"]) == ("max_min", 3)


def test_sample_size_comes_from_an_effect_or_from_the_answers(admin):
    study = make_study()
    levels = {"power": 0.8, "alpha": 0.05}
    assert "156 participants" in text_of(admin.get(f"{STUDY}sample-size/", levels | {"effect": 0.3}))
    from_answers = levels | {"measure": "trust", "difference": 0.5}
    assert "The pilot needs at least" in text_of(admin.get(f"{STUDY}sample-size/", from_answers))
    add_finishers(study, 6)
    assert "In a pilot with 6 participants" in text_of(admin.get(f"{STUDY}sample-size/", from_answers))


def test_a_participants_page_shows_their_answers_and_neither_their_link_nor_their_id(admin):
    make_study(questions=[{"name": "why", "prompt": "Why?"}])
    visitor = visit("/s/films/?PROLIFIC_PID=5f3a9panel&SESSION_ID=sess77")
    while visitor.page.step != "done":
        visitor.send(why="<b>Because</b>")
        person = Participant.objects.get()
        page = admin.get(f"{REAL}participants/{person.pk}/")
        assert page.status_code == 200
    assert "Why? <b>Because</b>" in text_of(page)
    assert all(trial.sentence in text_of(page) for trial in person.trials.all())
    everything = page.text + admin.get(f"{REAL}participants/").text + admin.get(f"{STUDY}team/").text
    assert [secret for secret in (person.token, "5f3a9panel", "sess77") if secret in everything] == []


def test_excluding_by_hand_needs_a_reason_deletes_nothing_and_can_be_taken_back(admin):
    add_finishers(make_study(**SHORT), 1)
    person = Participant.objects.get()
    page = f"{REAL}participants/{person.pk}/"
    assert "Give a reason." in text_of(admin.post(page, {"reason": " "}))
    admin.post(page, {"reason": "A colleague"})
    assert "excluded: A colleague" in text_of(admin.get(f"{REAL}participants/?excluded"))
    assert person.answers.count() == 9
    admin.post(page, {"include": ""})
    assert Participant.objects.get().exclusion == ""
    label = f"p{person.pk:04}"
    admin.post(f"{page}delete/")
    assert [entry.action for entry in LogEntry.objects.filter(actor="admin").order_by("pk")] == [
        f"Excluded {label}: A colleague",
        f"Took back the exclusion of {label}",
        f"Deleted {label} and their answers",
    ]


@pytest.mark.parametrize(
    ("form", "stored", "link"),
    [
        (
            {
                "panel": "prolific",
                "prolific_finished": "https://app.prolific.com/submissions/complete?cc=C1AB",
                "sona_finished": "junk",
            },
            {"finished": "C1AB"},
            "/s/films/?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
        ),
        (
            {"panel": "sona", "sona_finished": "https://a.sona-systems.com/w.aspx?survey_code=XXXX"},
            {"finished": "https://a.sona-systems.com/w.aspx?survey_code=XXXX"},
            "/s/films/?id=%SURVEY_CODE%",
        ),
        (
            {"panel": "redirect", "id_parameter": "uid", "redirect_finished": "https://p.example/{id}"},
            {"finished": "https://p.example/{id}"},
            "/s/films/?uid=",
        ),
    ],
)
def test_each_service_gets_its_link(admin, form, stored, link):
    make_study()
    page = admin.post(f"{STUDY}recruitment/", form | {"quota": "60"}, follow=True)
    recruitment = Study.objects.get().recruitment
    assert (recruitment["exits"], recruitment["quota"]) == (stored, 60)
    assert link in text_of(page)


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"panel": "prolific"}, "nobody who finishes can be credited"),
        (
            {"panel": "prolific", "prolific_finished": "A1", "prolific_declined": "A1"},
            "paid without taking part",
        ),
        ({"panel": "redirect", "redirect_finished": "javascript:alert(1)"}, "Enter a valid URL"),
    ],
)
def test_recruitment_that_would_go_wrong_is_refused(admin, form, message):
    make_study()
    assert message in text_of(admin.post(f"{STUDY}recruitment/", form))
    assert Study.objects.get().recruitment == {}


def test_opening_asks_first_and_a_refusal_shows_its_reason():
    study = make_study(state=State.DRAFT, styles=[{"name": "Mine", "kind": "texts", "texts": {"1": "Good."}}])
    editor = signed_in("ed", study, Role.EDITOR)
    assert "the protocol can never change" in text_of(editor.get(f"{STUDY}state/open/"))
    assert editor.post(f"{STUDY}state/closed/").status_code == 409
    editor.post(f"{STUDY}state/open/")
    run_job(Job.objects.get().pk)
    assert "Mine" in BeautifulSoup(editor.get(STUDY).text, "html.parser").select_one(".failure").get_text()
    assert Study.objects.get().state == State.DRAFT


def test_a_drafts_deletion_stays_in_the_log(admin):
    study = make_study(state=State.PILOT, **SHORT)
    add_finishers(study, 1)
    page = admin.post(f"{STUDY}delete/", follow=True)
    assert (Study.objects.count(), Participant.objects.count()) == (0, 0)
    assert "Deleted the study films" in text_of(page)


def test_opening_is_refused_if_the_hash_shown_is_out_of_date_or_other_work_is_under_way(admin):
    make_study(state=State.DRAFT)
    assert "changed after you saw its hash" in text_of(admin.post(f"{STUDY}state/open/", {"sha256": "ab"}))
    admin.post(f"{STUDY}simulate/")
    assert "Something else is under way" in text_of(admin.post(f"{STUDY}state/pilot/"))
    assert Job.objects.get().kind == "simulation"


def test_weights_tried_on_one_cohort_leave_the_others_alone_and_are_declared(admin):
    study = make_study(**SHORT)
    add_finishers(study, 2)
    preset = {"preset": "provider", "operator": "weighted_sum"}
    admin.post(f"{STUDY}simulated/results/fuzzy/", preset)
    assert "depart from it" not in text_of(admin.get(f"{REAL}results/methods/"))
    admin.post(f"{REAL}results/fuzzy/", preset)
    assert "The fuzzy weights depart from it." in text_of(admin.get(f"{REAL}results/methods/"))
    assert "From the answers so far" not in text_of(admin.get(f"{STUDY}simulated/sample-size/"))
