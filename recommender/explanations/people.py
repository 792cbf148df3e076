"""The people behind each item, and which of them a sentence may name."""

from typing import NamedTuple

import pandas as pd

from recommender.datasets.dataset import split_list
from recommender.explanations.text import words

LEAD_ACTORS = 3
# Initials and particles such as "de" give nothing away.
SHORTEST_TELLING_WORD = 3


class Credit(NamedTuple):
    name: str
    role: str


def list_credits(items: pd.DataFrame) -> list[list[Credit]]:
    """Each item's directors, then its lead actors."""
    columns = items.reindex(columns=["directors", "cast"], fill_value="")
    credits = []
    for directed, acted in zip(columns["directors"], columns["cast"], strict=True):
        directors = split_list(directed)
        role = "director" if len(directors) == 1 else "co-director"
        credits.append(
            [Credit(name, role) for name in directors]
            + [Credit(name, "actor") for name in split_list(acted)[:LEAD_ACTORS]]
        )
    return credits


def nameable(credits: list[list[Credit]], titles: list[str]) -> list[list[Credit]]:
    """Leave out anyone who shares a word with the item's title, or whose name is any item's title."""
    title_words = [words(title) for title in titles]
    all_titles = set(title_words)

    def is_safe(name: tuple[str, ...], title: tuple[str, ...]) -> bool:
        shared = set(name) & set(title)
        telling = shared in (set(name), set(title)) or any(len(w) >= SHORTEST_TELLING_WORD for w in shared)
        return not telling and name not in all_titles

    return [
        [credit for credit in credited if is_safe(words(credit.name), title)]
        for credited, title in zip(credits, title_words, strict=True)
    ]
