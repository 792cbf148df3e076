import pytest
from bs4 import BeautifulSoup

from tests.questionnaire.security.world import address, build_world, routes
from tests.support.browser import chromium, go_to

pytestmark = pytest.mark.django_db(transaction=True)

LISTEN = """
addEventListener("securitypolicyviolation", (event) => console.log("violation", event.effectiveDirective));"""


def pages_of(world):
    """Each address that answers with a page, and each section of the design and of the results."""
    owner = world.clients["owner"]
    urls = {address(route, world) for route in routes()}
    pages = {url: owner.head(url) for url in urls}
    for url in ("/dashboard/studies/films/design/", "/dashboard/studies/films/real/results/"):
        links = BeautifulSoup(owner.get(url).text, "html.parser").select(f'main a[href^="{url}"]')
        pages |= {link["href"]: pages[url] for link in links}
    return sorted(
        url for url, got in pages.items() if got.status_code in (200, 404) and "html" in got["Content-Type"]
    )


def test_no_page_breaks_the_policy_and_injected_markup_does(live_server, monkeypatch, no_patience):
    world = build_world(monkeypatch)
    urls, said = pages_of(world), []
    session = {"name": "sessionid", "value": world.clients["owner"].cookies["sessionid"].value}
    with chromium() as browser:
        page = browser.new_page()
        page.context.add_cookies([session | {"url": live_server.url}])
        page.add_init_script(LISTEN)
        page.on("console", lambda message: said.append((page.url, message.text)))
        page.route("**/files/*.svg", lambda chart: chart.abort())  # They are slow to draw.
        for url in urls:
            page.goto(live_server.url + url)
        page.goto(f"{live_server.url}/s/films/")
        go_to(page, "done")
        assert [each for each in said if "violation" in each[1]] == []
        assert len(urls) > 45

        injected = {
            "<img src=x onerror=alert(1)>": "script-src-attr",
            "<p style=color:red>": "style-src-attr",
            "<object data=/healthz></object>": "object-src",
        }
        for markup, directive in injected.items():
            with page.expect_console_message(
                lambda message, name=directive: message.text == f"violation {name}"
            ):
                page.evaluate("markup => document.body.insertAdjacentHTML('beforeend', markup)", markup)
