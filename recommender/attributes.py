"""Items as vectors of their attributes, whose dot product is the items' similarity."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from recommender.arrays import Floats, Indices
from recommender.datasets.dataset import split_list
from recommender.settings import Settings

# Longer values are prose, such as a synopsis.
LONGEST_LABEL = 60
NUMBER_BANDS = 5
# A column whose name ends in one of these identifies, links or describes an item.
NO_ATTRIBUTE = re.compile(
    r"(^| )(item|title|titre|id|isbn|url|link|image|photo|description|synopsis|summary|plot|overview)$"
)
LINK = re.compile(r"://|^www\.|\.(jpe?g|png|gif|webp|svg)$", re.IGNORECASE)
UNKNOWN = {"-", "?", "n/a", "na", "nan", "null", "unknown", "inconnu", "(no genres listed)"}


@dataclass(frozen=True)
class Attributes:
    """Two items' similarity is Σ weight × shared values / √(one's values × the other's), over attributes.

    `labels` has each item's values. Those of a `numeric` attribute are bands, such as "1990s" or "12 to 18".
    """

    weights: dict[str, float]
    labels: dict[str, list[list[str]]]
    numeric: list[str]
    vectors: sparse.csr_array

    def similarity_to(self, items: Indices) -> Floats:
        """A row for every item, and a column for each of `items`."""
        chosen = self.vectors[items]
        used = np.unique(chosen.indices)
        return np.asarray(self.vectors[:, used] @ chosen[:, used].toarray().T)

    def shared(self, one: int, other: int) -> dict[str, list[str]]:
        common = {name: sorted({*cells[one]} & {*cells[other]}) for name, cells in self.labels.items()}
        return {name: values for name, values in common.items() if values}


def describe_items(items: pd.DataFrame, settings: Settings) -> Attributes:
    labels, blocks, numeric = {}, {}, []
    for name in items.columns:
        if NO_ATTRIBUTE.search(meaning(name)):
            continue
        # Each distinct cell is read once, however many items share it.
        cell_of, distinct = pd.factorize(items[name])
        cells = _spaced_alike([values_in(cell) for cell in distinct.tolist()])
        bands = _bands(cells, cell_of)
        cells = bands or cells
        if _groups_items(cells, cell_of):
            labels[name] = [cells[cell] for cell in cell_of.tolist()]
            blocks[name] = _unit_rows(cells)[cell_of]
            numeric += [name] if bands else []
    weights = _weights(list(labels), settings)
    weighted = [blocks[name] * np.sqrt(weight) for name, weight in weights.items()]
    vectors = sparse.hstack(weighted, format="csr") if weighted else sparse.csr_array((len(items), 1))
    return Attributes(weights, labels, numeric, vectors)


def spoken(column: str) -> str:
    """A column's name as words: "priceRange" and "Price_range" are both "price range"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", column).lower().split())


def meaning(column: str) -> str:
    """What "Genre" and "genres" have in common."""
    return re.sub(r"(?<!i)s$", "", spoken(column))


def values_in(cell: str) -> list[str]:
    return [value for value in split_list(cell) if value.casefold() not in UNKNOWN]


def is_label(value: str) -> bool:
    return len(value) <= LONGEST_LABEL and not LINK.search(value)


def _spaced_alike(cells: list[list[str]]) -> list[list[str]]:
    """A name pasted with a no-break space is the same name. Its first spelling stands for both."""
    first: dict[str, str] = {}
    return [[first.setdefault(" ".join(value.split()), value) for value in cell] for cell in cells]


def _bands(cells: list[list[str]], cell_of: Indices) -> list[list[str]] | None:
    """Years and dates by decade, and other numbers in bands of about equal size. None if not numbers."""
    texts = ["|".join(cell) for cell in cells]
    if all(re.fullmatch(r"((1[5-9]|20)\d\d(\.0|-\d\d-\d\d)?)?", text) for text in texts):
        return [[f"{text[:3]}0s"] if text else [] for text in texts]
    if not all(re.fullmatch(r"(-?\d{1,15}([.,]\d+)?)?", text) for text in texts):
        return None
    numbers = np.array([float(text.replace(",", ".") or "nan") for text in texts])
    known = numbers[cell_of][~np.isnan(numbers[cell_of])]
    steps = np.unique(known)
    if len(steps) == len(known) == np.ptp(known) + 1:
        return None  # Serial numbers.
    if len(steps) <= NUMBER_BANDS:
        return cells
    tops = np.unique(np.quantile(known, np.arange(1, NUMBER_BANDS + 1) / NUMBER_BANDS, method="lower"))
    bottoms = [steps[0], *steps[np.searchsorted(steps, tops[:-1], side="right")]]
    names = [f"{bottom:.12g} to {top:.12g}" for bottom, top in zip(bottoms, tops, strict=True)]
    bands = np.searchsorted(tops, numbers).tolist()
    return [[names[band]] if text else [] for text, band in zip(texts, bands, strict=True)]


def _groups_items(cells: list[list[str]], cell_of: Indices) -> bool:
    """Whether these are categories that tell items apart, rather than prose, links or ids."""
    distinct = {value for cell in cells for value in cell}
    return (
        len(distinct) < np.array([len(cell) for cell in cells])[cell_of].sum()
        and any(cell != cells[0] for cell in cells)
        and 2 * sum(map(is_label, distinct)) > len(distinct)
    )


def _weights(names: list[str], settings: Settings) -> dict[str, float]:
    main = next((name for name in names if meaning(name) == meaning(settings.main_attribute)), None)
    if main is None or len(names) == 1:
        return {name: 1 / len(names) for name in names}
    rest = (1 - settings.main_attribute_weight) / (len(names) - 1)
    return dict.fromkeys(names, rest) | {main: settings.main_attribute_weight}


def _unit_rows(cells: list[list[str]]) -> sparse.csr_array:
    sizes = np.array([len(cell) for cell in cells])
    rows = np.repeat(np.arange(len(cells)), sizes)
    columns, values = pd.factorize(np.array([value for cell in cells for value in cell], dtype=object))
    return sparse.csr_array((1 / np.sqrt(sizes[rows]), (rows, columns)), shape=(len(cells), len(values)))
