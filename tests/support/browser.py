"""Taking the study in Chromium."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.support.services import program

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
PASSWORD = "a long test phrase"


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        # Playwright turns the back-forward cache off, but participants have it.
        yield playwright.chromium.launch(
            executable_path=path, ignore_default_args=["--disable-back-forward-cache"]
        )


def step_of(page):
    page.wait_for_selector('main[data-step]:not([data-step="wait"])')
    return page.get_attribute("main", "data-step")


def go_on(page):
    with page.expect_navigation():
        page.locator('main form[method="post"] button').first.click()


def answer(page, choice=-2):
    for fieldset in page.locator("fieldset").all():
        fieldset.locator("label").all()[choice].click()
    go_on(page)


def go_to(page, step):
    while step_of(page) != step:
        answer(page)


def violations(page):
    found = Axe().run(page, options=WCAG_22_AA).response["violations"]
    return [(violation["id"], [node["html"] for node in violation["nodes"]]) for violation in found]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def create_account(page, link):
    page.goto(link)
    page.get_by_label("Username").fill("researcher")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    go_on(page)
