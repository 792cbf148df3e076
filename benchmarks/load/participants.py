"""Participants who take the whole study, and the tally of what they met."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.load.connection import Connection
from benchmarks.load.pages import Page, PageError, filled_in, open_link, open_page

PAGES = 33
PATIENCE_SECONDS = 60  # for any one page, and for the recommendations
MOST_OVERTIME_SECONDS = 300


class Answer(NamedTuple):
    """An answer that the server acknowledged with a redirect."""

    redirect: str  # which names the participant
    fields: dict[str, str]


@dataclass
class Tally:
    answers: list[Answer] = field(default_factory=list)
    pages: list[tuple[float, float]] = field(default_factory=list)  # when each was sent, and its seconds
    waits: list[float] = field(default_factory=list)  # from the situation's POST to the first explanation
    waiting_pages: int = 0
    finished: int = 0
    errors: Counter[str] = field(default_factory=Counter)


async def answer(connection: Connection, page: Page, rng: Random, tally: Tally) -> Page:
    action, fields = filled_in(page, rng)
    form = urlencode(fields)
    sent_at, start = time.time(), time.perf_counter()
    response = await connection.request(action, form)
    if response.status not in (302, 303):
        raise PageError(f"the {page.step} page's POST got status {response.status}")
    tally.answers.append(Answer(response.headers["location"], fields))
    following = await open_page(connection, response.headers["location"])
    tally.pages.append((sent_at, time.perf_counter() - start))
    return following


async def take_part(
    port: int, link: str, rng: Random, tally: Tally, think: float, is_over: Callable[[], bool]
) -> None:
    """One participant, from the link to the last page, unless they meet an error or the run is over."""
    try:
        with closing(Connection(port)) as connection:
            async with asyncio.timeout(PATIENCE_SECONDS):
                page = await open_link(connection, link)
            for _ in range(PAGES):
                if think:
                    await asyncio.sleep(think * rng.uniform(0.2, 1.8))
                if is_over():
                    return
                step, start = page.step, time.perf_counter()
                async with asyncio.timeout(PATIENCE_SECONDS):
                    page = await answer(connection, page, rng, tally)
                    while page.step == "wait":
                        tally.waiting_pages += 1
                        # As a browser does, in steps short enough not to draw out the end of a run.
                        for _ in range(round(20 * float(page.response.headers["refresh"].split(";")[0]))):
                            await asyncio.sleep(1 / 20)
                            if is_over():
                                return
                        page = await open_page(connection, page.address)
                if step == "context":
                    tally.waits.append(time.perf_counter() - start)
            if page.step != "done":
                raise PageError(f"{PAGES} answers led to the {page.step} page")
            tally.finished += 1
    except (PageError, OSError, EOFError) as error:
        tally.errors[f"{type(error).__name__}: {error}"] += 1


async def without_pause(port: int, links: Iterator[str], participants: int, seconds: float) -> Tally:
    """So many at once, each replaced as they finish.

    It lasts `seconds`, or until the first arrivals are all through if that is later, so that even a slow
    server is measured on every page of the study.
    """
    tally, deadline = Tally(), time.monotonic() + seconds
    on_first_study = set(range(participants))

    def is_over() -> bool:
        return time.monotonic() > deadline + (MOST_OVERTIME_SECONDS if on_first_study else 0)

    async def keep_seat_taken(seat: int) -> None:
        rng = Random(seat)
        for link in links:
            await take_part(port, link, rng, tally, 0, is_over)
            on_first_study.discard(seat)
            if is_over():
                return
        tally.errors["the links ran out"] += 1

    await asyncio.gather(*map(keep_seat_taken, range(participants)))
    return tally


async def arriving(port: int, links: Iterator[str], participants: int, within: float, think: float) -> Tally:
    """Each arrives at a random moment, and takes the study once."""
    tally, deadline = Tally(), time.monotonic() + within + 2 * PAGES * think + MOST_OVERTIME_SECONDS

    async def arrive(rng: Random) -> None:
        await asyncio.sleep(rng.uniform(0, within))
        await take_part(port, next(links), rng, tally, think, lambda: time.monotonic() > deadline)

    await asyncio.gather(*(arrive(Random(seed)) for seed in range(participants)))
    if unfinished := participants - tally.finished - tally.errors.total():
        tally.errors["out of time"] = unfinished
    return tally
