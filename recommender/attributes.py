"""Items as vectors of their attributes, whose dot product is the items' similarity."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from recommender.arrays import Floats, Indices
from recommender.datasets.dataset import split_list
from recommender.settings import Settings

# Longer values are prose, such as a synopsis.
LONGEST_LABEL = 60


@dataclass(frozen=True)
class Attributes:
    """Two items' similarity is Σ weight × shared values / √(one's values × the other's), over attributes."""

    weights: dict[str, float]
    labels: dict[str, list[list[str]]]
    vectors: sparse.csr_array

    def similarity_to(self, items: Indices) -> Floats:
        """A row for every item, and a column for each of `items`."""
        return np.asarray((self.vectors @ self.vectors[items].T).toarray())

    def shared(self, one: int, other: int) -> dict[str, list[str]]:
        common = {name: sorted({*cells[one]} & {*cells[other]}) for name, cells in self.labels.items()}
        return {name: values for name, values in common.items() if values}


def describe_items(items: pd.DataFrame, settings: Settings) -> Attributes:
    columns = {name: _labels(name, items[name].tolist()) for name in items.columns.drop(["item", "title"])}
    labels = {name: cells for name, cells in columns.items() if _groups_items(cells)}
    weights = _weights(list(labels), settings)
    blocks = [_unit_rows(labels[name]) * np.sqrt(weight) for name, weight in weights.items()]
    vectors = sparse.hstack(blocks, format="csr") if blocks else sparse.csr_array((len(items), 1))
    return Attributes(weights, labels, vectors)


def _labels(name: str, cells: list[str]) -> list[list[str]]:
    if name == "year":
        return [[f"{cell[:3]}0s"] if cell[:4].isdecimal() else [] for cell in cells]
    return [split_list(cell) for cell in cells]


def _groups_items(cells: list[list[str]]) -> bool:
    """Whether these are categories that tell items apart, rather than prose, measurements or ids."""
    values = [value for cell in cells for value in cell]
    distinct = set(values)
    return (
        len(distinct) < len(values)
        and any(cell != cells[0] for cell in cells)
        and sum(map(len, distinct)) <= LONGEST_LABEL * len(distinct)
        and not all(value.replace(".", "").isdecimal() for value in distinct)
    )


def _weights(names: list[str], settings: Settings) -> dict[str, float]:
    if settings.main_attribute not in names or len(names) == 1:
        return {name: 1 / len(names) for name in names}
    rest = (1 - settings.main_attribute_weight) / (len(names) - 1)
    return dict.fromkeys(names, rest) | {settings.main_attribute: settings.main_attribute_weight}


def _unit_rows(cells: list[list[str]]) -> sparse.csr_array:
    sizes = np.array([len(cell) for cell in cells])
    rows = np.repeat(np.arange(len(cells)), sizes)
    columns, values = pd.factorize(np.array([value for cell in cells for value in cell], dtype=object))
    return sparse.csr_array((1 / np.sqrt(sizes[rows]), (rows, columns)), shape=(len(cells), len(values)))
