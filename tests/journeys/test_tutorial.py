"""docs/tutorial.md, followed in Chromium."""

from tests.support.browser import DESKTOP, create_account, go_on, go_to, scrolls_sideways, violations

TEMPLATE = "{raters} people gave {this} an average of {average} out of {top_rating}."


def test_a_newcomer_gets_from_an_idea_to_a_pilot_on_prolific(browser, site):
    page = browser.new_context(**DESKTOP).new_page()
    page.set_default_timeout(120_000)

    def choose(name, role="link"):
        page.set_viewport_size({"width": 360, "height": 740})
        assert (page.url, scrolls_sideways(page)) == (page.url, False)
        page.set_viewport_size(DESKTOP["viewport"])
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).first.click()
        assert (page.url, violations(page)) == (page.url, [])

    def add(label, **typed):
        page.get_by_text(label).click()
        row = page.locator("details.new")
        for name, text in typed.items():
            row.locator(f'[name$="-{name}"]').fill(text)
        return row

    create_account(page, site.account_link())
    choose("New study")
    page.get_by_label("Name").fill("crowd")
    choose("Create the draft", "button")
    choose("Design")
    choose("Explanation styles")
    for row in page.locator("details.row:not(.new)").all()[1:]:
        row.locator("summary").click()
        row.get_by_label("Delete").check()
    add("Add a style", name="Crowd", template=TEMPLATE)
    choose("Save and see examples", "button")
    assert page.get_by_text("people gave this film an average of").count() == 3

    # The browser's Back must not bring the old ticks on Delete into the new rows.
    page.evaluate("history.back()")
    page.wait_for_function("document.querySelectorAll('details.row').length == 3")
    add("Add a style", name="Control").get_by_label("Kind").select_option("None")
    choose("Save", "button")
    choose("Checks and exclusion")
    add(
        "Add a check",
        prompt="To show that you are reading, choose Good",
        answers="Poor\nMedium\nGood",
        expected="Good",
    )
    page.get_by_label("Failed attention checks").fill("1")
    choose("Save", "button")

    choose("Recruitment")
    page.get_by_label("Prolific", exact=True).check()
    page.get_by_label("Completion code for those who finish").fill("C1ABCD")
    choose("Save", "button")
    link = page.locator(".share code").inner_text()
    choose("Overview")
    go_on(page)  # Start a pilot
    page.get_by_text("The pilot’s link").wait_for()

    participant = browser.new_page()
    participant.goto(link.replace("{{%", "some").replace("%}}", ""))
    go_to(participant, "done")
    assert participant.locator("a.button").get_attribute("href").endswith("/submissions/complete?cc=C1ABCD")
    for tab in ("Participants", "Results", "Exports", "Overview"):
        choose(tab)
    rows = site.export("crowd", "--cohort", "pilot")
    assert sorted(row["style"] for row in rows) == ["Avg", "Control", "Crowd"]
    assert {row["excluded"] for row in rows} == {"failed 1 or more attention checks"}
