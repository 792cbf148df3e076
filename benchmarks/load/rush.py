"""A panel's participants arrive together, and a researcher opens a large report in the middle."""

import asyncio
import json
from argparse import Namespace

from benchmarks import large_study
from benchmarks.load.connection import Connection
from benchmarks.load.figures import percentiles, show, show_run
from benchmarks.load.participants import PAGES, PATIENCE_SECONDS, Tally, arriving
from benchmarks.load.recwhy_site import Recwhy
from benchmarks.load.usage import measuring
from tests.support.services import eventually

PREPARE = """
import runpy
from django.test import Client
from django.urls import reverse
runpy.run_path({large_study!r})["fill"](Cohort.objects.get(study__slug="films", name="simulated").pk, {size})
client = Client()
client.force_login(User.objects.create_superuser("researcher"))
print(reverse("results", args=["films", "simulated"]), client.cookies.output(attrs=["none"], header=""))
"""
BUILT = """
import json
for report in Report.objects.filter(occasion="live").exclude(built_at=None, error="")[:1]:
    built_at = report.built_at and report.built_at.timestamp()
    print(json.dumps([report.participants, report.as_of.timestamp(), built_at, report.error]))
"""


async def with_report(
    site: Recwhy, options: Namespace, participants: int, results: str, cookie: str
) -> Tally:
    crowd = asyncio.create_task(
        arriving(site.port, site.links(participants), participants, options.within, options.think)
    )
    await asyncio.sleep((options.within + PAGES * options.think) / 2)
    researcher = Connection(site.port)
    researcher.headers += f"Cookie: {cookie}\r\n"
    response = await asyncio.wait_for(researcher.request(results), PATIENCE_SECONDS)
    researcher.close()
    if response.status != 200:
        raise SystemExit(f"The results page got status {response.status}.")
    return await crowd


def rush(site: Recwhy, options: Namespace, participants: int) -> bool:
    """Says whether all went well."""
    print(f"Simulating {options.cohort:,} participants for the report.", flush=True)
    prepare = PREPARE.format(large_study=large_study.__file__, size=options.cohort)
    results, cookie = site.installation.python(prepare).split()
    with measuring(site.servers) as usage:
        tally = asyncio.run(with_report(site, options, participants, results, cookie))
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
