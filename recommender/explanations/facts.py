"""What the styles may draw on: the facts of a data set, and the case of one participant."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from recommender.arrays import Floats, Indices, Mask, settled
from recommender.attributes import Attributes
from recommender.explanations.people import Credit, list_credits, nameable
from recommender.ratings import Ratings, one_per_person
from recommender.settings import Settings


@dataclass(frozen=True)
class Wording:
    """`this` is like "this film" or "cette chanson". `situation` follows "when" or "quand", or is ""."""

    this: str
    situation: str
    language: str = "en"


@dataclass(frozen=True)
class Facts:
    """`opinions` has a row for each user and a column for each item: one rating a person, in any context."""

    item_ids: list[str]
    user_ids: list[str]
    titles: list[str]
    opinions: sparse.csc_array
    rated: sparse.csr_array
    raters: Indices
    attributes: Attributes
    credits: list[list[Credit]]
    nameable: list[list[Credit]]
    has_person: Mask
    settings: Settings

    def opinions_of(self, item: int) -> tuple[Indices, Floats]:
        """Who rated an item, and what they gave it."""
        span = slice(self.opinions.indptr[item], self.opinions.indptr[item + 1])
        return self.opinions.indices[span], self.opinions.data[span]


@dataclass(frozen=True)
class Case:
    """A participant who gave `values` to `items`."""

    items: Indices
    values: Floats
    situation: dict[str, str]
    wording: Wording


def gather_facts(items: pd.DataFrame, ratings: Ratings, attributes: Attributes, settings: Settings) -> Facts:
    people = one_per_person(ratings)
    cells = (people.users, people.items)
    titles = items["title"].tolist()
    credits = list_credits(items)
    safe_credits = nameable(credits, titles)
    return Facts(
        item_ids=ratings.item_ids,
        user_ids=ratings.user_ids,
        titles=titles,
        opinions=sparse.csc_array((settled(people.values), cells), shape=people.shape),
        rated=sparse.csr_array((np.ones(len(people.values)), cells), shape=people.shape),
        raters=np.bincount(people.items, minlength=people.shape[1]),
        attributes=attributes,
        credits=credits,
        nameable=safe_credits,
        has_person=np.array([bool(credited) for credited in safe_credits]),
        settings=settings,
    )
