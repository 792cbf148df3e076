"""A panel's participants arrive together, and a researcher opens a large report in the middle."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Callable
from functools import partial

import requests

from benchmarks import large_study
from benchmarks.load.figures import percentiles, show, show_run
from benchmarks.load.pages import PageError
from benchmarks.load.participants import PAGES, PATIENCE_SECONDS, Tally, arriving
from benchmarks.load.recwhy_site import Recwhy
from benchmarks.load.usage import measuring
from tests.support.services import eventually

PASSWORD = "for a throwaway server"
PREPARE = """
from runpy import run_path
from django.urls import reverse
run_path({large_study!r})["fill"](Cohort.objects.get(study__slug="films", name="simulated").pk, {size})
User.objects.create_superuser("researcher", password={password!r})
print(reverse("sign-in"), reverse("results", args=["films", "simulated"]))
"""
BUILT = """
import json
for report in Report.objects.filter(occasion="live").exclude(built_at=None, error="")[:1]:
    built_at = report.built_at and report.built_at.timestamp()
    print(json.dumps([report.participants, report.as_of.timestamp(), built_at, report.error]))
"""


def researcher_of_large_study(site: Recwhy, size: int) -> Callable[[], requests.Response]:
    """Fills the simulated cohort and signs in. Calling the result opens the results page."""
    prepare = PREPARE.format(large_study=large_study.__file__, size=size, password=PASSWORD)
    sign_in, results = (site.installation.url + path for path in site.installation.python(prepare).split())
    browser = requests.Session()
    token = browser.get(sign_in, timeout=PATIENCE_SECONDS).cookies["csrftoken"]
    form = {"username": "researcher", "password": PASSWORD, "csrfmiddlewaretoken": token}
    browser.post(sign_in, form, timeout=PATIENCE_SECONDS).raise_for_status()
    browser.close()  # the connection, which would not outlast the wait; the cookies stay
    return partial(browser.get, results, allow_redirects=False, timeout=PATIENCE_SECONDS)


def rush(site: Recwhy, options: Namespace, participants: int) -> bool:
    """Says whether all went well."""
    print(f"Simulating {options.cohort:,} participants for the report.", flush=True)
    open_results = researcher_of_large_study(site, options.cohort)

    async def in_the_middle() -> None:
        await asyncio.sleep((options.within + PAGES * options.think) / 2)
        if (status := (await asyncio.to_thread(open_results)).status_code) != 200:
            raise PageError(f"the results page got status {status}")

    async def both() -> Tally:
        crowd = arriving(site.port, site.links(participants), participants, options.within, options.think)
        tally, _ = await asyncio.gather(crowd, in_the_middle())
        return tally

    with measuring(site.servers) as usage:
        tally = asyncio.run(both())
    size, ordered_at, built_at, error = json.loads(eventually(lambda: site.installation.python(BUILT), 300))
    lost = site.count_lost(tally.answers)
    show_run(
        f"{participants:,} within {options.within:g} s, thinking {options.think:g} s", tally, usage, lost
    )
    if error:
        show("the report failed", error)
    else:
        meanwhile = [seconds for sent_at, seconds in tally.pages if ordered_at <= sent_at <= built_at]
        show("the report", f"{size:,} participants, ready after {built_at - ordered_at:.1f} s")
        show("a page meanwhile", f"{percentiles(meanwhile)}; {len(meanwhile):,} pages")
    return not (lost or tally.errors or error)
