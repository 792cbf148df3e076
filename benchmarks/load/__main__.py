"""The whole study over HTTP on loopback, against recwhy and oTree in turns, on throwaway servers.

    python -m benchmarks.load                    1, 20 and 100 participants with no think time
    python -m benchmarks.load --only recwhy --participants 20 --seconds 8
    python -m benchmarks.load --rush [--sqlite]  a panel arrives, and a large report is built meanwhile
    python -m benchmarks.load --bytes            what the first page transfers

It needs Linux, Postgres and Redis, and oTree in an environment of its own, which --otree names:

    python -m venv /tmp/otree-venv && /tmp/otree-venv/bin/pip install otree==6.0.15 psycopg2-binary

An answered page is a POST and the GET that it redirects to, on a kept-alive connection, without assets.
A waiting page is reloaded when it asks to be: that takes time and CPU, and counts as no page.
The exit status is 1 if there was an error, or if the database lacks an acknowledged answer.
"""

import argparse
import asyncio
import os
import resource
import signal
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.figures import show, show_run
from benchmarks.load.otree_site import Otree
from benchmarks.load.pages import first_page_bytes
from benchmarks.load.participants import without_pause
from benchmarks.load.recwhy_site import Recwhy
from benchmarks.load.rush import rush
from benchmarks.load.usage import measuring
from tests.support import services

Site = Recwhy | Otree
# Enough to reach every thread and process of a server.
WARM_UP_PARTICIPANTS = 6
# These bound a run. oTree's is a few times its pace and no more, since each is a row made beforehand.
MOST_STUDIES_A_SECOND = {"recwhy": 1000, "oTree": 6}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--rush", action="store_true", help="recwhy alone, with think time")
    mode.add_argument("--bytes", action="store_true", help="the first page with its assets")
    add("--only", choices=["recwhy", "otree"])
    add("--otree", type=Path, default="/tmp/otree-venv", help="its environment (default: %(default)s)")
    add("--sqlite", action="store_true", help="recwhy without Postgres, Redis or a worker")
    add("--processes", type=int, default=os.cpu_count(), help="of recwhy serve (default: one a core)")
    add("--participants", type=int, nargs="+", help="(default: 1 20 100; a rush: 1000, or 200 on SQLite)")
    add("--seconds", type=float, default=15, help="the least that a turn lasts (default: 15)")
    add("--think", type=float, default=5, help="a rush's mean seconds on a page (default: 5)")
    add("--within", type=float, default=60, help="the seconds in which a rush arrives (default: 60)")
    add("--cohort", type=int, default=20_000, help="the size of a rush's report (default: 20000)")
    options = parser.parse_args()
    if options.rush or options.sqlite:
        if options.only == "otree":
            parser.error("--rush and --sqlite are for recwhy alone")
        options.only = "recwhy"
    options.participants = options.participants or (
        [200 if options.sqlite else 1000] if options.rush else [1, 20, 100]
    )
    if min(*options.participants, options.processes, options.cohort) < 1:
        parser.error("--participants, --processes and --cohort must be at least 1")
    if options.rush and len(options.participants) > 1:
        parser.error("a rush takes one number of participants")
    if options.only != "recwhy" and not (options.otree / "bin" / "otree").exists():
        parser.error(f"oTree is not installed in {options.otree}: --help says how to install it")
    return options


def start_sites(stack: ExitStack, options: argparse.Namespace) -> list[Site]:
    folder = Path(stack.enter_context(TemporaryDirectory()))
    postgres_port = None if options.sqlite else stack.enter_context(services.postgres())
    sites: list[Site] = []
    if options.only != "otree":
        sites.append(Recwhy(stack, folder, postgres_port, options.processes))
    if options.only != "recwhy":
        sites.append(Otree(stack, folder, postgres_port, options.otree))
    return sites


def links_for(site: Site, participants: int, seconds: float) -> Iterator[str]:
    # A slow turn outlasts its seconds, and by then each first arrival has been replaced.
    return site.links(2 * participants + round(seconds * MOST_STUDIES_A_SECOND[site.name]))


def warm_up(site: Site) -> None:
    links = links_for(site, WARM_UP_PARTICIPANTS, 10)
    if errors := asyncio.run(without_pause(site.port, links, WARM_UP_PARTICIPANTS, 1)).errors:
        raise SystemExit(f"{site.name} failed while warming up: {dict(errors)}")


def compare(sites: list[Site], options: argparse.Namespace) -> bool:
    """Says whether all went well."""
    all_well = True
    for participants in options.participants:
        rates = []
        for site in sites:
            links = links_for(site, participants, options.seconds)
            with measuring(site.servers) as usage:
                tally = asyncio.run(without_pause(site.port, links, participants, options.seconds))
            lost = site.count_lost(tally.answers)
            show_run(f"{site.name}, {participants} at once", tally, usage, lost)
            rates.append(len(tally.pages) / usage.seconds)
            all_well &= not (lost or tally.errors)
        if len(rates) == 2 and all(rates):
            print(f"\nWith {participants} at once, recwhy has {rates[0] / rates[1]:.1f} times oTree's rate.")
    return all_well


def show_bytes(site: Site) -> None:
    sizes = asyncio.run(asyncio.wait_for(first_page_bytes(site.port, next(site.links(1))), 60))
    print(f"\n{site.name}'s first page transfers {sum(sizes.values()):,} bytes")
    for address, size in sizes.items():
        show(f"{size:,}", address)


def main() -> bool:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    with ExitStack() as stack:
        sites = start_sites(stack, options)
        # A socket for each participant. The servers have started, so they keep the usual limit.
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}", flush=True)
        for site in sites:
            (show_bytes if options.bytes else warm_up)(site)
        if options.rush:
            return rush(sites[0], options, *options.participants)
        return options.bytes or compare(sites, options)


if __name__ == "__main__":
    raise SystemExit(0 if main() else 1)
