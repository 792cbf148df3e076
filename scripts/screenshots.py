"""Retake the docs' pictures from a new installation: python -m scripts.screenshots"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support.browser import PHONE, chromium, create_account, go_on, go_to
from tests.support.installation import Installation

IMAGES = Path(__file__).parents[1] / "docs" / "images"
GAP = 12


def save(name, *screenshots):
    pictures = [Image.open(io.BytesIO(each)) for each in screenshots]
    width = pictures[0].width + GAP
    strip = Image.new("RGB", (width * len(pictures) - GAP, pictures[0].height), "#c9c7bf")
    for number, picture in enumerate(pictures):
        strip.paste(picture, (number * width, 0))
    strip.save(IMAGES / f"{name}.png", optimize=True)


def participant(browser, site):
    page = browser.new_context(**PHONE, device_scale_factor=1.5).new_page()
    page.goto(f"{site.url}/s/films/")
    shots = []
    for step in ("rate", "explanation", "details", "survey"):
        go_to(page, step)
        shots.append(page.screenshot())
    save("participant", *shots)


def researcher(browser, site):
    page = browser.new_context(viewport={"width": 1280, "height": 1000}).new_page()
    create_account(page, site.account_link())
    page.goto(f"{site.url}/dashboard/studies/films/simulated/results/fuzzy/", wait_until="networkidle")
    page.locator(".report h2").evaluate("heading => scrollTo(0, heading.getBoundingClientRect().top - 24)")
    page.wait_for_load_state("networkidle")
    fuzzy = page.screenshot()
    page.goto(f"{site.url}/dashboard/studies/films/simulated/results/")
    save("results", page.screenshot(), fuzzy)

    page.goto(f"{site.url}/dashboard/studies/new/")
    page.get_by_label("Name").fill("crowd")
    go_on(page)
    page.goto(f"{page.url}design/styles/")
    page.get_by_text("Add a style").click()
    page.fill('[name="styles-6-name"]', "Crowd")
    page.fill(
        '[name="styles-6-template"]',
        "{raters} people gave {this} an average of {average} out of {top_rating}.",
    )
    page.evaluate("scrollTo(0, 0)")
    save("design", page.screenshot())


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chromium() as browser:
        site = Installation(Path(folder))
        site.run("simulate", "films", "--seed", 3)
        with site.serve():
            participant(browser, site)
            researcher(browser, site)
