"""One fold's questions, drawn up once so that every recommender is asked the same ones."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from recommender.arrays import Indices, rows_by_group, settled
from recommender.datasets import Dataset


@dataclass(frozen=True)
class Request:
    """A list for a user in a situation. It leaves out the items that they `rated` in training.

    `liked` are the items that it should find: those that they rated highly in that situation, in the test.
    """

    user: str
    situation: dict[str, str]
    rated: Indices
    liked: Indices


@dataclass(frozen=True)
class Holdout:
    """`rows` are the test ratings to predict, and `evidence` counts their items' and users' training ratings.

    `item_ratings` counts training ratings by item number, and `popularity` counts the test's too.
    """

    rows: pd.DataFrame
    evidence: dict[str, Indices]
    requests: list[Request]
    possible_requests: int
    item_ratings: Indices
    popularity: Indices


def hold_out(
    training: Dataset,
    test: pd.DataFrame,
    liked_from: float,
    most_predicted: int,
    most_listed: int,
    rng: np.random.Generator,
) -> Holdout:
    """The limits count pairs of a user and a situation, because each pair costs a recommender one solve."""
    factors = [factor for factor in training.factors if factor in test]
    pair_of = test.groupby(["user", *factors], dropna=False).ngroup().to_numpy()
    pairs = int(pair_of.max()) + 1
    turn = rng.permutation(pairs)[pair_of]
    rows, listed = test[turn < most_predicted], test[turn < most_listed]

    catalogue = pd.Index(training.items["item"])
    known = training.ratings[training.ratings["user"].isin(listed["user"])]
    rated = {user: catalogue.get_indexer(items) for user, items in known.groupby("user")["item"]}
    requests = []
    for group in rows_by_group(turn[turn < most_listed]).values():
        first, given = listed.iloc[group[0]], listed.iloc[group].groupby("item")["rating"].mean()
        own = rated.get(first["user"], np.zeros(0, dtype=np.intp))
        liked = catalogue.get_indexer(given.index[settled(given.to_numpy() - liked_from) >= 0])
        situation = {factor: first[factor] for factor in factors if pd.notna(first[factor])}
        # No list could hold an item that is outside the catalogue, or already rated.
        requests.append(Request(first["user"], situation, own, np.setdiff1d(liked[liked >= 0], own)))

    item_ratings = _counts(training.ratings["item"], catalogue)
    return Holdout(
        rows=rows,
        evidence={f"{side}s": _counts(training.ratings[side], rows[side]) for side in ("item", "user")},
        requests=requests,
        possible_requests=pairs,
        item_ratings=item_ratings,
        popularity=item_ratings + _counts(test["item"], catalogue),
    )


def _counts(cells: "pd.Series[str]", ids: "pd.Index[str] | pd.Series[str]") -> Indices:
    return np.asarray(cells.value_counts().reindex(ids, fill_value=0), dtype=np.intp)
