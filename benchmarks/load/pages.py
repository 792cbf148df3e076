"""Reading either product's pages with regular expressions."""

import re
from functools import lru_cache
from html import unescape
from random import Random
from typing import NamedTuple

from benchmarks.load.connection import Connection, Response

STEP = re.compile(rb'data-step="(\w+)"')
FORM = re.compile(rb'<form\b[^>]*method="post"[^>]*>')
CONTROL = re.compile(rb"<(?:input|textarea)\b[^>]*>")
ASSET = re.compile(rb"<(?:link|script|img)\b[^>]*>")
ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


class PageError(Exception):
    """The server did not do what a participant needs."""


class Page(NamedTuple):
    address: str
    step: str
    response: Response


def page_from(address: str, response: Response) -> Page:
    if not (response.status == 200 and (step := STEP.search(response.body))):
        raise PageError(f"a GET got status {response.status} and no page of the study")
    return Page(address, step[1].decode(), response)


async def open_page(connection: Connection, address: str) -> Page:
    return page_from(address, await connection.request(address))


async def open_link(connection: Connection, link: str) -> Page:
    """oTree's link redirects to the first page, while recwhy's is that page."""
    response = await connection.request(link)
    if "location" in response.headers:
        return await open_page(connection, response.headers["location"])
    return page_from(link, response)


def attributes_of(tag: bytes) -> dict[str, str]:
    return {name: unescape(value) for name, value in ATTRIBUTE.findall(tag.decode())}


@lru_cache(maxsize=256)
def offered_by(controls: tuple[bytes, ...]) -> dict[str, list[str]]:
    """The values that each field may take, with those that the page's script would fill in."""
    offered: dict[str, list[str]] = {}
    for control in map(attributes_of, controls):
        name = control["name"]
        if name == "milliseconds":
            offered[name] = [str(each) for each in range(1500, 9000, 37)]
        else:
            unset = "0" if control.get("type") == "hidden" else "Fine."
            offered.setdefault(name, []).append(control.get("value") or unset)
    return offered


def filled_in(page: Page, rng: Random) -> tuple[str, dict[str, str]]:
    """Where the page's first POST form goes, and random answers to it."""
    html = page.response.body
    if not (form := FORM.search(html)):
        raise PageError(f"the {page.step} page has no form")
    controls = CONTROL.findall(html, form.end(), html.index(b"</form>", form.end()))
    answers = {name: rng.choice(values) for name, values in offered_by(tuple(controls)).items()}
    return attributes_of(form[0]).get("action", page.address), answers


async def first_page_bytes(port: int, link: str) -> dict[str, int]:
    """What the first page and each asset that it names transfer, with headers and an empty cache."""
    connection = Connection(port)
    page = await open_link(connection, link)
    sizes = {"page": page.response.transferred}
    for tag in map(attributes_of, ASSET.findall(page.response.body)):
        address = tag.get("src") or tag.get("href", "")
        if address and not address.startswith("data:"):
            response = await connection.request(address)
            if response.status != 200:
                raise PageError(f"{address} got status {response.status}")
            sizes[address] = response.transferred
    connection.close()
    return sizes
