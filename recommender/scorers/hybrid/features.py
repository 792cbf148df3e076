"""Items as rows of features, in blocks that each get a variance of their own."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from recommender.arrays import Floats, Indices, Mask
from recommender.datasets.dataset import split_list

# The blocks' numbers. Those from TASTE to POPULARITY are learned from the ratings, and attributes follow.
CONSTANT, IDENTITY, TASTE, AUDIENCE, LEVEL, POPULARITY, FIRST_ATTRIBUTE = range(7)
# Further attributes share the last one's block, which bounds the time and memory of a fit.
MOST_BLOCKS = 12
# A number is described by how near its rank is to each of this many evenly spaced ranks.
KNOTS = 9


@dataclass(frozen=True)
class Features:
    """`matrix` has a row for each item. `block_of` gives the block of its columns, then of learned ones."""

    matrix: sparse.csr_array
    block_of: Indices
    attributes: list[str]

    def with_learned(self, items: Indices, learned: Floats) -> sparse.csr_array:
        count, width = learned.shape
        # Laid out directly, which is far quicker than searching a dense array for its zeros.
        cells = (learned.ravel(), np.tile(np.arange(width), count), np.arange(count + 1) * width)
        return sparse.hstack([self.matrix[items], sparse.csr_array(cells, shape=learned.shape)], format="csr")

    def related_to(self, items: Mask) -> Mask:
        """These items, and any that share an attribute's value with one of them."""
        telling = self.block_of[: self.matrix.shape[1]] != CONSTANT
        return np.asarray(self.matrix @ (telling * (items @ self.matrix)) > 0)


def item_features(items: pd.DataFrame, learned_blocks: Indices) -> Features:
    """Any column serves: its repeated values as categories, and its numbers as positions too."""
    described = [
        (name, block)
        for name in items.columns.drop(["item", "title"])
        for block in (_categories(items[name]), _positions(items[name]))
        if block.nnz
    ]
    attributes = [block for _, block in described]
    if rest := attributes[MOST_BLOCKS - 1 :]:
        attributes[MOST_BLOCKS - 1 :] = [sparse.hstack(rest, format="csr") / np.sqrt(len(rest))]
    blocks = {
        CONSTANT: sparse.csr_array(np.ones((len(items), 1))),
        IDENTITY: sparse.eye_array(len(items), format="csr"),
    } | dict(enumerate(attributes, FIRST_ATTRIBUTE))
    block_of = np.repeat(list(blocks), [block.shape[1] for block in blocks.values()])
    return Features(
        sparse.hstack(list(blocks.values()), format="csr"),
        np.concatenate([block_of, learned_blocks]),
        list(dict.fromkeys(name for name, _ in described)),
    )


def _categories(cells: "pd.Series[str]") -> sparse.csr_array:
    """A value that one item has, or all have, relates no items. That leaves out prose and ids."""
    values = cells.reset_index(drop=True).map(split_list).explode().dropna()
    rows, columns = values.index.to_numpy(), pd.factorize(values)[0]
    holders = np.bincount(columns)
    shares = 1 / np.sqrt(np.bincount(rows)[rows])
    block = sparse.csr_array((shares, (rows, columns)), shape=(len(cells), len(holders)))
    return block[:, (holders > 1) & (holders < len(cells))]


def _positions(cells: "pd.Series[str]") -> sparse.csr_array:
    """Ranks, so that neither the unit nor an outlier matters."""
    numbers = pd.to_numeric(cells, errors="coerce")
    if numbers.nunique() < 3 or numbers.count() < 0.9 * (cells != "").sum():
        return sparse.csr_array((len(cells), 0))
    places = numbers.rank(pct=True).to_numpy(dtype=float) * (KNOTS - 1)
    nearness = np.nan_to_num(1 - np.abs(places[:, None] - np.arange(KNOTS)) / 2).clip(min=0)
    return sparse.csr_array(nearness / np.linalg.norm(nearness, axis=1, keepdims=True).clip(min=1))
