import hashlib

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from questionnaire.dashboard.design.sections import SECTIONS
from questionnaire.models import Job, LogEntry, State, Study, Trial
from questionnaire.study.datasets import store_dataset
from questionnaire.study.designs import design_of
from questionnaire.study.jobs import run_job
from questionnaire.study.opening import change_state
from questionnaire.study.protocol.files import stored_protocol
from recommender.datasets import from_tables, starter_films
from tests.support.studies import films, make_study, signed_in, text_of, visit
from tests.support.visitor import Page

pytestmark = pytest.mark.usefixtures("db", "no_patience")

STUDY = "/dashboard/studies/films/"


@pytest.fixture
def owner():
    client = signed_in("ann")
    make_study(state=State.DRAFT, owner=client.user)
    return client


def protocol(slug="films"):
    return stored_protocol(Study.objects.get(slug=slug).protocol)


def form_on(client, section):
    """What a browser would send, untouched."""
    form = BeautifulSoup(client.get(f"{STUDY}design/{section}/").text, "html.parser").select_one(
        "main form[enctype]"
    )
    data = {}
    for field in form.select("input, select, textarea"):
        if field.name == "select":
            data[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
        elif field.name == "textarea":
            data[field["name"]] = field.get_text().removeprefix("\n").replace("\n", "\r\n")
        elif field["type"] != "file" and (field["type"] != "checkbox" or field.has_attr("checked")):
            data[field["name"]] = field.get("value", "on" if field["type"] == "checkbox" else "")
    return data


def edit(client, section, changes):
    return client.post(f"{STUDY}design/{section}/", form_on(client, section) | changes, follow=True)


def row(prefix, **fields):
    return {f"{prefix}-{name}": value for name, value in fields.items()}


@pytest.mark.parametrize("section", SECTIONS)
def test_saving_a_section_untouched_changes_nothing(owner, section):
    before = Study.objects.get().protocol
    assert "Saved." in text_of(edit(owner, section, {}))
    assert Study.objects.get().protocol == before


def test_questions_are_added_removed_and_reordered(owner):
    changes = row("demographics-0", DELETE="on") | row("demographics-4", ORDER="0")
    changes |= row(
        "demographics-5",
        prompt="Do you speak English?",
        kind="choices",
        answers="Yes\r\nNo\r\n",
        screens_out="No",
    )
    edit(
        owner, "questions", changes | row("questions-0", prompt="Anything else?", kind="text", optional="on")
    )
    names = [question.name for question in protocol().demographics]
    assert names == ["watching", "age", "education", "occupation", "do_you_speak_english"]
    assert (protocol().demographics[-1].screens_out, protocol().questions[0].options()) == (("No",), [])
    assert LogEntry.objects.last().action == "Changed the protocol: demographics, questions"


def test_a_check_and_its_rule_are_saved_together(owner):
    check = row("checks-0", prompt="Choose Good", answers="Bad\nGood", expected="Good", position="3")
    edit(owner, "quality", check | row("exclusion", failed_checks="1", straight_lining="on"))
    saved = protocol().checks[0]
    assert (saved.scale, saved.page, saved.position) == (("Bad", "Good"), "survey", 3)
    assert (protocol().exclusion.failed_checks, protocol().exclusion.straight_lining) == (1, True)


def test_a_new_factor_needs_only_its_label_and_conditions(owner):
    edit(
        owner,
        "situations",
        row("factors-4", label="Company", conditions="Alone | | you are alone | person\nFriends"),
    )
    conditions = [
        (each.name, each.label, each.phrase, each.icon) for each in protocol().factors[4].conditions
    ]
    assert conditions == [
        ("Alone", "Alone", "you are alone", "person"),
        ("Friends", "Friends", "the company is Friends", "dot"),
    ]


def test_a_fault_names_its_field_and_keeps_what_was_typed(owner):
    page = edit(owner, "styles", row("styles-6", name="Mine", template="Rated {avrage}"))
    assert "styles[7]: The template has an unknown placeholder, “avrage”" in text_of(page)
    assert ("Rated {avrage}" in page.text, len(protocol().styles)) == (True, 6)


def test_a_stale_page_overwrites_nothing(owner):
    stale = form_on(owner, "basics")
    edit(owner, "basics", {"title": "Newer"})
    assert "changed while this page was open" in text_of(owner.post(f"{STUDY}design/basics/", stale))
    assert protocol().title == "Newer"


def test_own_styles_flow_from_the_editor_through_the_trials_to_the_report_and_export(owner):
    texts = "Item;Text\n" + "\n".join(
        f"{item};=Note no. {n}" for n, item in enumerate(starter_films().items["item"])
    )
    removed = {f"styles-{number}-DELETE": "on" for number in range(1, 6)}
    edit(
        owner,
        "styles",
        removed
        | row("styles-6", name="Written", kind="texts", texts=SimpleUploadedFile("t.csv", texts.encode())),
    )
    edit(owner, "styles", row("styles-2", name="Nothing", kind="None"))
    edit(owner, "styles", row("styles-3", name="Both", kind="Hybrid"))
    examples = edit(
        owner,
        "styles",
        row("styles-4", name="<i>Crowd", template="{raters} people gave {this} {average}.") | {"check": ""},
    )
    assert text_of(examples).count("people gave this film") == 3
    change_state(Study.objects.get(), State.OPEN, "ann")
    visit().go_to("done")
    sentences = dict(Trial.objects.values_list("style", "sentence"))
    assert (sentences["Nothing"], sentences["Written"][:9]) == ("We recommend this film.", "=Note no.")
    summary = text_of(owner.get(f"{STUDY}real/results/"))
    export = b"".join(owner.get(f"{STUDY}real/exports/responses.csv").streaming_content).decode()
    assert sorted(sentences) == ["<i>Crowd", "Avg", "Both", "Nothing", "Written"]
    assert [style for style in sentences if style not in summary or style not in export] == []


def test_a_table_of_texts_names_a_repeated_item(owner):
    upload = SimpleUploadedFile("t.csv", b"item,text\n1,a\n\n1,b\n")
    page = edit(owner, "styles", row("styles-6", name="Mine", kind="texts", texts=upload))
    assert "t.csv, row 4, column “item”: “1” has a text already." in text_of(page)


def test_what_was_not_edited_follows_a_change_of_language(owner):
    edit(owner, "texts", {"debrief": "My own words"})
    edit(owner, "basics", {"language": "fr"})
    french = protocol()
    assert (french.words.this, french.debrief, french.seen.choices) == (
        "ce film",
        "My own words",
        ("Oui", "Non"),
    )
    assert (french.language, french.recommender.method) == ("fr", "prefiltering")


def test_a_study_of_restaurants_has_its_own_nouns_factors_and_styles(owner):
    source = starter_films()
    ratings = source.ratings.astype(str).assign(rating=(source.ratings["rating"] * 2).astype(str))
    ratings["meal_time"] = [("Lunch", "Dinner")[number % 2] for number in range(len(ratings))]
    items = source.items[["item"]].assign(
        title="Place " + source.items["item"], cuisine=source.items["country"]
    )
    store_dataset("eat", from_tables(ratings, items), noun="restaurant")
    owner.post("/dashboard/studies/new/", {"slug": "eat", "dataset": "eat", "language": "en"})
    change_state(Study.objects.get(slug="eat"), State.OPEN, "ann")
    visitor, seen = visit("/s/eat/"), []
    while visitor.page.step != "done":
        seen.append(visitor.send().text)
    everything = " ".join(seen)
    for words in (
        "Restaurant 1 of 12",
        "Cuisine",
        "the meal time is Lunch",
        "out of 10",
        "Did you know this restaurant",
    ):
        assert words in everything
    assert "film" not in everything.lower()


def test_the_file_downloads_under_its_hash_and_loads_into_a_copy(owner):
    edit(owner, "basics", {"order": "blocked"})
    content = owner.get(f"{STUDY}protocol.toml").content
    assert hashlib.sha256(content).hexdigest() in text_of(owner.get(f"{STUDY}design/file/"))
    owner.post("/dashboard/studies/new/?copy=films", {"slug": "copy"})
    assert Study.objects.get(slug="copy").protocol.encode() == content

    def load(content):
        return owner.post(
            "/dashboard/studies/copy/design/file/", {"file": SimpleUploadedFile("p.toml", content)}
        )

    assert "order: It cannot be 'mixed'." in text_of(load(content.replace(b'"blocked"', b'"mixed"')))
    load(content.replace(b'"blocked"', b'"paired"'))
    assert (protocol().order, protocol("copy").order) == ("blocked", "paired")


@pytest.mark.parametrize("slug", ["films", "FILMS", "new"])
def test_a_taken_name_is_refused(owner, slug):
    page = owner.post("/dashboard/studies/new/", {"slug": slug, "dataset": films().name, "language": "en"})
    assert f"The name {slug} is taken." in text_of(page)


def test_the_preview_walks_every_page_and_writes_nothing(owner):
    steps, response = [], owner.get(f"{STUDY}preview/")
    with CaptureQueriesContext(connection) as queries:
        while (page := Page("", response.text, 200, {})).step != "done":
            steps.append(page.step)
            response = owner.post(page.form["action"], {"rating": "3"}, follow=True)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    study = Study.objects.get()
    change_state(study, State.OPEN, "ann")
    assert steps == ["consent", *(step.kind for step in design_of(study.enrolling_id).steps)]


def test_the_preflight_check_shows_each_styles_reach(owner):
    owner.post(f"{STUDY}design/check/")
    run_job(Job.objects.get().pk)
    page = text_of(owner.get(f"{STUDY}design/check/"))
    assert "Avg 100% 100%" in page
    assert "of participants would see another list" in page


def test_questions_that_start_alike_get_columns_of_their_own(owner):
    for number, word in enumerate(["Good", "Bad"]):
        check = {"prompt": f"To show that you read, choose {word}", "answers": "Bad\nGood", "expected": word}
        edit(owner, "quality", row(f"checks-{number}", **check))
    assert [check.name for check in protocol().checks] == ["to_show_that_you_read", "to_show_that_you_read_2"]


def test_a_bar_in_a_condition_survives_the_editor(owner):
    edit(owner, "situations", row("factors-4", label="Day", conditions="Sat\\|Sun\nMon"))
    edit(owner, "situations", {})
    assert protocol().condition_names()["day"] == ["Sat|Sun", "Mon"]


def test_without_factors_the_rating_no_longer_speaks_of_a_situation(owner):
    edit(owner, "situations", {f"factors-{number}-DELETE": "on" for number in range(4)})
    assert protocol().rating.prompt == "How would you rate $this?"
