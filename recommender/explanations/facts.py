"""What the styles may draw on: the facts of a data set, and the case of one participant."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from recommender.arrays import Floats, Indices, Mask, settled
from recommender.attributes import Attributes
from recommender.explanations.text import words
from recommender.explanations.wording import Wording
from recommender.ratings import Ratings, damped_means, one_per_person
from recommender.scale import Scale, scale_of
from recommender.settings import Settings


@dataclass(frozen=True)
class Facts:
    """`opinions` has a row for each user and a column for each item: one rating a person, in any context.

    `leanings` holds the same ratings less their user's mean. They and `liked_rating` are on the data's scale.
    `columns` has the items table's cells, and `filled` says which are not blank.
    """

    item_ids: list[str]
    item_numbers: dict[str, int]
    user_ids: list[str]
    titles: list[str]
    title_words: set[tuple[str, ...]]
    columns: dict[str, list[str]]
    filled: dict[str, Mask]
    attributes: Attributes
    opinions: sparse.csc_array
    leanings: sparse.csr_array
    raters: Indices
    scale: Scale
    liked_rating: float
    settings: Settings

    def opinions_of(self, item: int) -> tuple[Indices, Floats]:
        """Who rated an item, and what they gave it."""
        span = slice(self.opinions.indptr[item], self.opinions.indptr[item + 1])
        return self.opinions.indices[span], self.opinions.data[span]

    def for_all(self, holds: bool) -> Mask:
        return np.full(len(self.item_ids), holds)


@dataclass(frozen=True)
class Case:
    """A participant who gave `values`, from 1 to 5, to `items`.

    `predicted` has a rating on the data's scale for each item that they have not rated.
    `failures` gathers the errors of other packages' styles, by name.
    """

    items: Indices
    values: Floats
    situation: dict[str, str]
    wording: Wording
    predicted: Floats = field(default_factory=lambda: np.empty(0))
    failures: dict[str, str] = field(default_factory=dict)
    memo: dict[object, Any] = field(default_factory=dict)


def gather_facts(items: pd.DataFrame, ratings: Ratings, attributes: Attributes, settings: Settings) -> Facts:
    people = one_per_person(ratings)
    cells = (people.users, people.items)
    leanings = people.values - damped_means(people.users, people.values, people.shape[0], 0)[people.users]
    titles = items["title"].tolist()
    details = items.drop(columns=["item", "title", "image"], errors="ignore")
    scale = scale_of(ratings.values)
    liked = round(scale.from_five(float(settings.liked_rating)), 2)
    return Facts(
        item_ids=ratings.item_ids,
        item_numbers={item: number for number, item in enumerate(ratings.item_ids)},
        user_ids=ratings.user_ids,
        titles=titles,
        title_words=set(map(words, titles)),
        columns={name: details[name].tolist() for name in details.columns},
        filled={name: (details[name] != "").to_numpy(dtype=bool) for name in details.columns},
        attributes=attributes,
        opinions=sparse.csc_array((settled(people.values), cells), shape=people.shape),
        leanings=sparse.csr_array((settled(leanings), cells), shape=people.shape),
        raters=np.bincount(people.items, minlength=people.shape[1]),
        scale=scale,
        # Where people rate in whole numbers, "at least 7.75" is better said as "at least 8".
        liked_rating=liked if (ratings.values % 1).any() and liked % 1 else math.ceil(liked),
        settings=settings,
    )
