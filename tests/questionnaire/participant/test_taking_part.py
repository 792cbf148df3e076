import re
from collections import Counter
from datetime import timedelta

import pytest

from questionnaire import background
from questionnaire.models import Answer, Participant, Trial
from questionnaire.participant import views
from questionnaire.participant.phrasebook import phrases_in
from questionnaire.study import planning
from questionnaire.study.designs import design_of
from questionnaire.study.timing import timing_of
from tests.support.studies import SHORT, make_study, visit

pytestmark = pytest.mark.usefixtures("db", "no_patience")

AIMS = ["efficiency", "effectiveness", "persuasiveness", "satisfaction", "trust", "transparency"]


def every_page(visitor):
    pages = [visitor.page]
    while visitor.page.step != "done":
        pages.append(visitor.send())
    return pages


def situation_on(page):
    return [" ".join(each.get_text().split()) for each in page.soup.select(".situation li")]


def test_the_papers_study_runs_in_the_papers_order():
    make_study()
    pages = every_page(visit())
    trials = ["explanation", "details"] * 6
    expected = ["consent", "demographics", *["rate"] * 12, "context", *trials, *["survey"] * 6, "done"]
    assert [page.step for page in pages] == expected
    assert [page.chosen() for page in pages] == [{}] * len(pages)
    progress = [int(page.soup.progress["value"]) for page in pages[1:]]
    assert progress == sorted(set(progress))
    assert (progress[0], progress[-1], Answer.objects.count()) == (0, 100, 32)


def test_the_twelve_situations_cover_every_condition_and_the_target_stays_in_view():
    make_study()
    pages = every_page(visit())
    shown = Counter(each for page in pages if page.step == "rate" for each in situation_on(page))
    assert len(shown) == 2 + 3 + 3 + 5
    targets = {
        tuple(situation_on(page)) for page in pages if page.step in ("context", "explanation", "details")
    }
    assert [len(target) for target in targets] == [4]


def test_an_explanations_page_holds_nothing_of_its_film():
    study = make_study()
    pages = every_page(visit())
    explanations, details = (
        [page for page in pages if page.step == step] for step in ("explanation", "details")
    )
    trials = Trial.objects.order_by("position")
    for trial, alone, detailed in zip(trials, explanations, details, strict=True):
        film = design_of(study.enrolling_id).items[trial.item]
        assert alone.soup.blockquote.get_text() == trial.sentence
        assert film["synopsis"] in detailed.text
        assert detailed.soup.select_one(".item h2").get_text() == film["title"]
    # Whatever the film, only the sentence and the count differ.
    rest = {re.sub(r"<blockquote.*</blockquote>|\d+", "", page.html) for page in explanations}
    assert len(rest) == 1
    rated = {each["item"] for each in Participant.objects.get().to_rate}
    assert (len(rated), len(rated | {trial.item for trial in trials})) == (12, 18)


def test_the_survey_shows_each_sentence_again_with_every_point_labelled():
    make_study()
    surveys = [page for page in every_page(visit()) if page.step == "survey"]
    sentences = Trial.objects.order_by("position").values_list("sentence", flat=True)
    assert [page.soup.blockquote.get_text() for page in surveys] == list(sentences)
    for aim, fieldset in zip(AIMS, surveys[0].soup.select("fieldset"), strict=True):
        assert {radio["name"] for radio in fieldset.select("input")} == {aim}
        labels = [label.get_text() for label in fieldset.select("label")]
        assert labels == ["1 Very poor", "2 Poor", "3 Medium", "4 Good", "5 Very good"]


def test_demographics_may_be_skipped():
    make_study()
    visitor = visit()
    visitor.go_to("demographics")
    page = visitor.send(gender=None, age=None, education=None, occupation="Student", watching=None)
    assert (page.step, Answer.objects.get().values) == ("rate", {"occupation": "Student"})


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (None, "Choose an answer."),
        *[(bad, "Choose one of the answers shown.") for bad in ["0", "6", "2.5", "\0", "٣"]],
    ],
)
def test_a_bad_answer_is_named_and_the_others_are_kept(bad, message):
    make_study(**SHORT)
    visitor = visit()
    visitor.go_to("survey")
    page = visitor.send(trust=bad, efficiency="1")
    assert page.soup.select_one("#trust-error").get_text() == message
    assert [link["href"] for link in page.soup.select(".error-summary a")] == ["#trust-1"]
    assert page.chosen() == {aim: "4" for aim in AIMS if aim != "trust"} | {"efficiency": "1"}
    assert not Answer.objects.filter(step="survey").exists()


def test_sending_any_page_twice_or_late_changes_nothing():
    make_study()
    visitor, earlier = visit(), []
    while visitor.page.step != "done":
        earlier.append(visitor.page)
        current = visitor.send()
        stored = list(Answer.objects.values_list("pk", "values"))
        for stale in (earlier[-1], earlier[len(earlier) // 2]):
            assert visitor.send(stale, rating="1").step == current.step
        assert list(Answer.objects.values_list("pk", "values")) == stored
    assert (Participant.objects.count(), Answer.objects.count()) == (1, 32)


def test_a_page_cannot_be_answered_before_its_turn():
    make_study()
    visitor = visit()
    visitor.go_to("rate")
    assert visitor.send(step="rate-2").text.startswith("Film 1 of 12")


def timed(visitor, **fields):
    visitor.send(**fields)
    return timing_of(Answer.objects.get(step="explanation"))


@pytest.mark.parametrize(
    ("fields", "browser_seconds", "seconds"),
    [
        ({"milliseconds": "4321", "hidden": "0"}, 4.321, 4.321),
        ({"milliseconds": "4321", "hidden": "1"}, 4.321, None),
        ({}, None, None),
    ],
)
def test_the_time_is_the_browsers_or_missing(fields, browser_seconds, seconds):
    make_study(**SHORT)
    visitor = visit()
    visitor.go_to("explanation")
    timing = timed(visitor, **fields)
    assert (timing.browser_seconds, timing.seconds, timing.reloaded) == (browser_seconds, seconds, False)
    assert timing.server_seconds >= 0


def test_a_second_showing_is_flagged():
    make_study(**SHORT)
    visitor = visit()
    visitor.go_to("explanation")
    visitor.reload()
    timing = timed(visitor, milliseconds="900")
    assert (timing.browser_seconds, timing.reloaded, timing.seconds) == (0.9, True, None)


def test_a_scanner_that_fetches_the_page_afterwards_spoils_nothing():
    make_study(**SHORT)
    visitor = visit()
    visit(visitor.go_to("explanation").url)
    assert timed(visitor, milliseconds="900").seconds == 0.9


@pytest.mark.parametrize("absurd", ["-5", "NaN", "1e99", "9" * 30])
def test_an_absurd_time_is_refused_and_the_rating_kept(absurd):
    make_study(**SHORT)
    visitor = visit()
    visitor.go_to("explanation")
    page = visitor.send(milliseconds=absurd, rating="2")
    assert "a time that cannot be right" in page.text
    assert (page.step, page.chosen()) == ("explanation", {"rating": "2"})


def test_a_request_gives_the_background_a_moment_and_then_takes_over(monkeypatch):
    make_study(**SHORT)
    visit().go_to("explanation")
    monkeypatch.setattr(planning, "PATIENCE", timedelta(hours=1))
    monkeypatch.setattr(
        views.time, "sleep", lambda _: planning.plan_trials(Participant.objects.last().pk, "worker")
    )
    visit().go_to("explanation")
    assert [each.planned_by for each in Participant.objects.order_by("pk")] == ["page", "worker"]


def test_a_participants_request_never_fits_a_model(monkeypatch):
    make_study(**SHORT)
    handed_over = []
    monkeypatch.setattr(views, "is_fitted", lambda protocol: False)
    monkeypatch.setattr(background, "plan_trials_here", handed_over.append)
    visitor = visit()
    assert visitor.go_to("wait").headers["Refresh"] == "1"
    assert visitor.send(step="explanation-1", rating="5").step == "wait"
    assert (set(handed_over), Trial.objects.count()) == ({Participant.objects.get().pk}, 0)


def test_blocked_order_with_two_trials_a_style():
    make_study(
        **SHORT | {"styles": [{"name": "Avg"}, {"name": "Content"}, {"name": "None"}]},
        order="blocked",
        trials_per_style=2,
    )
    pages = every_page(visit())
    assert [page.step for page in pages[7:-1]] == ["explanation"] * 6 + ["details"] * 6 + ["survey"] * 3
    trials = list(Trial.objects.order_by("position"))
    assert sorted(trial.style for trial in trials[:3]) == sorted(trial.style for trial in trials[3:])
    for first, survey in zip(trials, pages[-4:-1], strict=False):
        theirs = {trial.sentence for trial in trials if trial.style == first.style}
        assert {quote.get_text() for quote in survey.soup.select("blockquote")} == theirs


def test_the_real_situation_is_asked_and_then_used():
    make_study(**SHORT | {"styles": [{"name": "Context-aware"}]}, situation="real")
    visitor = visit()
    assert situation_on(visitor.go_to("context")) == []
    assert Participant.objects.get().ready_at is None
    page = visitor.send(
        situation_physical="Feeling ill",
        situation_mood="Positive",
        situation_location="Friend’s house",
        situation_weather="Snowy",
    )
    assert "you are ill, in a good mood and at a friend’s house, and it is snowing" in page.text
    expected = {"physical": "Ill", "mood": "Positive", "location": "Friend's house", "weather": "Snowy"}
    assert Participant.objects.get().situation == expected


def test_free_text_is_kept_as_typed_and_bad_text_is_refused():
    make_study(**SHORT, questions=[{"name": "why", "prompt": "Why <b>$this</b>?"}])
    visitor = visit()
    assert "Why <b>this film</b>?" in visitor.go_to("questions").text
    assert "Write an answer." in visitor.send(why="  ").text
    for bad in ("x" * 5001, "a\0b"):
        assert "at most 5,000 characters" in visitor.send(why=bad).text
    assert visitor.page.soup.textarea.get_text().startswith("a")
    visitor.send(why="=1+1\r\n<é>")
    assert Answer.objects.get(step="questions").values == {"why": "=1+1\n<é>"}


def test_markdown_is_rendered_but_runs_nothing():
    consent = (
        "**Hi** <script>x</script> [a](javascript:alert(1)) ![b](https://example.org/b.png) $5 for $trials"
    )
    make_study(consent=consent)
    prose = visit().page.soup.select_one(".prose")
    assert [tag.name for tag in prose.find_all()] == ["p", "strong", "a"]
    assert prose.get_text().strip() == "Hi <script>x</script> [a](javascript:alert(1)) !b $5 for 6"


def test_a_french_study_is_french_throughout_and_its_stimuli_are_not_translated():
    make_study(language="fr")
    pages = every_page(visit())
    english = [phrase for phrase in phrases_in("en").values() if isinstance(phrase, str) and len(phrase) > 20]
    for page in pages:
        assert page.soup.html["lang"] == "fr"
        assert [phrase for phrase in english if phrase in page.html] == []
        assert {
            each.get("translate") for each in page.soup.select(".sentence, .item, .situation, fieldset")
        } <= {"no"}
    assert [trial for trial in Trial.objects.all() if "ce film" not in trial.sentence.lower()] == []
    assert phrases_in("fr").keys() == phrases_in("en").keys()


def test_an_unknown_link_is_not_found(client):
    make_study()
    for path in (f"/p/{'0' * 32}/", "/p/%00/", "/s/other/", "/s/%00/"):
        assert client.get(path).status_code == 404
