"""Someone else's table of items, brought into our layout."""

import re

import pandas as pd

from recommender.datasets import movielens
from recommender.datasets.columns import WEB_ADDRESSES, LeftOut, blank_if_missing, find, is_address, key
from recommender.datasets.dataset import DatasetError

TITLES = ("title", "name", "titre", "nom")
# The attributes that explanations and an item's card know by name.
KNOWN_ATTRIBUTES = {
    "synopsis": ("synopsis", "description", "descriptions", "plot", "overview", "summary"),
    "genres": ("genres", "genre"),
    "directors": ("directors", "director"),
    "cast": ("cast", "actors"),
    "image": ("image", "images", "poster", "picture", "photo", "cover"),
}


def our_headers(table: pd.DataFrame, id_names: list[str]) -> dict[str, str]:
    """Our name for each header. The ids are in the first of `id_names` that the table has."""
    names = {header: "_".join(re.findall(r"[^\W_]+", header.lower())) for header in table.columns}
    ids = find(names, id_names)
    others = [header for header in names if header != ids]
    titles = [*TITLES, *(header for header in others if key(header).endswith(("title", "name")))]
    found = {name: find(others, usual) for name, usual in ({"title": titles} | KNOWN_ATTRIBUTES).items()}
    names = {header: f"{name}_name" if name == "item" else name for header, name in names.items()}
    return names | {header: name for name, header in (found | {"item": ids}).items() if header}


def tidy_items(table: pd.DataFrame, id_names: list[str]) -> tuple[pd.DataFrame, dict[str, str], LeftOut]:
    """The table under our names, the header that each name came from, and what was left out."""
    if movielens.is_films(table):
        table = movielens.tidy_films(table)
    headers = {name: header for header, name in our_headers(table, id_names).items()}
    items = pd.DataFrame({name: table[header] for name, header in headers.items()})
    left_out: LeftOut = {}
    for name in items.columns.difference(["item", "title"], sort=False):
        items[name] = blank_if_missing(items[name])
        filled = items[name][items[name] != ""]
        if len(filled) and is_address(filled).all():
            left_out[f"the items' {headers[name]}"] = WEB_ADDRESSES
            del items[name]
    return items, headers, left_out


def with_rated_items(items: pd.DataFrame | None, rated: "pd.Series[str]") -> tuple[pd.DataFrame, list[str]]:
    """Add the rated items that the table lacks, and say which they were."""
    ids = pd.Series(list(dict.fromkeys(" ".join(item.split()) for item in rated.unique() if item)), dtype=str)
    if items is None:
        items, absent = pd.DataFrame({"item": ids}), []
    else:
        absent = ids[~ids.isin(items["item"].str.split().str.join(" "))].tolist()
        if absent and len(absent) == len(ids):
            raise DatasetError(
                f"None of the rated items, such as “{absent[0][:60]}”, is in the items table. "
                "The two must use the same ids."
            )
        items = pd.concat([items, pd.DataFrame({"item": absent}, index=[0] * len(absent), dtype=str)]).fillna(
            ""
        )
    # Where most ids have no digit, they are names, which say more than "Item …".
    if "title" not in items and items["item"].str.contains(r"\d").mean() < 0.5:
        items = items.assign(title=items["item"])
    return items, absent
