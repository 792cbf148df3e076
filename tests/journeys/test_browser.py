"""Participants in Chromium."""

from statistics import median

import pytest
from filelock import FileLock

from tests.support.browser import DESKTOP, PHONE, answer, go_on, go_to, scrolls_sideways, step_of, violations

STEPS = {"consent", "demographics", "rate", "context", "explanation", "details", "survey", "done"}

# By the page's own frames, and so by another clock than the one under test: choose, then change one's mind.
CHOOSE_AFTER_A_DELAY = """
const observer = new MutationObserver(() => {
  if (!document.querySelector('main[data-step="explanation"] button')) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => {
    const radios = document.querySelectorAll('[name="rating"]');
    const painted = performance.now();
    setTimeout(() => radios[0].click(), 300);
    setTimeout(() => { radios[3].click(); window.waited = performance.now() - painted; }, 900);
  }));
});
observer.observe(document, { childList: true, subtree: true });
"""


@pytest.fixture
def arrive(browser, site):
    contexts = []

    def arrive(device=DESKTOP, **options):
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.goto(f"{site.url}/s/films/")
        return page

    yield arrive
    for context in contexts:
        context.close()


def last_rows(site):
    return site.export("films")[-6:]


def go_back(page):
    """And wait for a page from the server: one from the browser's memory has to reload itself."""
    page.evaluate("window.wasHere = true; history.back()")
    page.wait_for_function("!window.wasHere && document.readyState == 'complete'")


def participants(site):
    return int(site.python("print(Participant.objects.count())"))


def test_the_study_can_be_taken_with_the_keyboard_alone(arrive, site):
    page = arrive()

    def tab_to(selector):
        for _ in range(10):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    while step_of(page) != "done":
        for _ in range(page.locator("fieldset").count()):
            tab_to("input")
            page.keyboard.press("Space")
            page.keyboard.press("ArrowRight")
        tab_to('form[method="post"] button')
        with page.expect_navigation():
            page.keyboard.press("Enter")
    rows = last_rows(site)
    assert {(row["rating_explained"], row["rating_detailed"], row["trust"], row["seen"]) for row in rows} == {
        ("2", "2", "2", "No")
    }
    assert {(row["hidden"], row["reloaded"]) for row in rows} == {("0", "0")}


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_page_fits_and_passes_axe(arrive, site, device):
    page, checked, complaints = arrive(device), set(), []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: request.url.startswith(site.url) or complaints.append(request.url))

    def check(name):
        assert (name, violations(page), scrolls_sideways(page)) == (name, [], False)
        checked.add(name)

    while True:
        step = step_of(page)
        assert (page.evaluate("scrollY"), page.locator(":checked").count()) == (0, 0)
        if step not in checked:
            check(step)
            if step == "survey":
                go_on(page)
                assert page.evaluate("document.activeElement.className") == "error-summary"
                check("errors")
        if step == "details":
            page.locator("button").scroll_into_view_if_needed()
            assert page.locator(".situation").bounding_box()["y"] >= 0
        if step == "done":
            break
        answer(page)
    page.get_by_text("Withdraw from the study").click()
    check("withdraw")
    go_on(page)
    check("withdrawn")
    page.goto(f"{site.url}/s/films/")
    page.get_by_text("I do not agree").click()
    check("declined")
    assert (checked, complaints) == (STEPS | {"errors", "withdraw", "withdrawn", "declined"}, [])


def test_the_waiting_page_passes_axe_and_moves_on_by_itself(arrive, site):
    page = arrive(PHONE)
    (model,) = (site.home / "models").glob("*.pickle")
    # As if another process were still fitting the model.
    with FileLock(model.with_suffix(".lock")):
        model.unlink()
        go_to(page, "context")
        go_on(page)
        waiting = page.context.new_page()
        # Without the refresh, which would interrupt axe.
        html = {"Content-Type": "text/html; charset=utf-8"}
        waiting.route(page.url, lambda route: route.fulfill(response=route.fetch(), headers=html))
        waiting.goto(page.url)
        assert (waiting.get_attribute("main", "data-step"), violations(waiting)) == ("wait", [])
    assert step_of(page) == "explanation"


def test_the_time_is_right_on_a_slow_network_and_spoilt_trials_are_flagged(arrive, site):
    page = arrive()
    go_to(page, "context")
    page.add_init_script(CHOOSE_AFTER_A_DELAY)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setCacheDisabled", {"cacheDisabled": True})
    slow = {"offline": False, "latency": 500, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)

    waits = []
    for trial in range(6):
        answer(page)
        assert step_of(page) == "explanation"
        if trial == 3:
            network.send("Network.emulateNetworkConditions", slow | {"latency": 0})
            page.reload()
        if trial == 4:
            # A headless page is never really hidden.
            page.evaluate("""Object.defineProperty(document, "hidden", { value: true });
                             document.dispatchEvent(new Event("visibilitychange"))""")
        page.wait_for_timeout(1200)  # Dithering after the final choice must not count.
        waits.append(page.evaluate("window.waited") / 1000)
        go_on(page)
    go_to(page, "done")

    rows = last_rows(site)
    assert [row["hidden"] + row["reloaded"] for row in rows] == ["00", "00", "00", "01", "10", "00"]
    assert [bool(row["seconds"]) for row in rows] == [True, True, True, False, False, True]
    assert {row["rating_explained"] for row in rows} == {"4"}
    slow_trials = list(zip(rows[:3], waits, strict=False))
    # The median, because a busy machine can hold up one frame of the script's own clock.
    assert median(abs(float(row["seconds"]) - waited) for row, waited in slow_trials) < 0.03
    assert all(float(row["server_seconds"]) > waited + 0.5 for row, waited in slow_trials)


def test_double_clicks_back_and_a_second_tab_are_harmless(arrive, site):
    before = participants(site)
    page = arrive()
    page.evaluate("window.wasHere = true")
    page.get_by_text("I agree, start").dblclick()
    page.wait_for_url("**/p/**")
    page.context.clear_cookies()
    go_back(page)
    go_to(page, "context")
    with page.expect_navigation():
        page.locator("button").dblclick()
    assert step_of(page) == "explanation"
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    answer(page, choice=4)
    answer(other_tab, choice=0)
    assert step_of(other_tab) == "details"
    other_tab.close()
    go_back(page)
    go_to(page, "done")
    first = last_rows(site)[0]
    assert (first["rating_explained"], first["reloaded"], participants(site)) == ("5", "0", before + 1)


def test_an_answer_and_its_time_outlast_a_dropped_network(arrive, site):
    page = arrive()
    go_to(page, "explanation")
    page.wait_for_function("performance.getEntriesByName('first-contentful-paint').length")
    page.get_by_text("Love it").click()
    page.context.set_offline(True)
    page.get_by_role("button").click()
    page.get_by_text("Your answer has not gone through yet").wait_for()
    milliseconds = page.input_value('[name="milliseconds"]')
    page.context.set_offline(False)
    go_on(page)
    go_to(page, "done")
    first = last_rows(site)[0]
    assert (first["rating_explained"], float(first["seconds"])) == ("5", int(milliseconds) / 1000)


def test_a_closed_browser_resumes_from_the_public_link(arrive, site):
    page = arrive()
    go_to(page, "context")
    cookies = page.context.storage_state()
    page.close()
    assert step_of(arrive(storage_state=cookies)) == "context"


def test_the_study_works_without_javascript_and_invents_no_time(arrive, site):
    go_to(arrive(java_script_enabled=False), "done")
    rows = last_rows(site)
    assert {(row["seconds"], row["browser_seconds"]) for row in rows} == {("", "")}
    assert all(float(row["server_seconds"]) > 0 for row in rows)
