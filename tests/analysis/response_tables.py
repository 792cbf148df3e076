"""Response tables for the tests of the statistics."""

from pathlib import Path

import numpy as np
import pandas as pd

from analysis.report import analyze
from analysis.settings import AIMS, Settings

REFERENCE = Path(__file__).parent / "reference"


def reference_table(name):
    """As the file reader gives it: text, indexed by the row's number in the file."""
    table = pd.read_csv(REFERENCE / f"{name}.csv", dtype=str, keep_default_na=False)
    return table.set_axis(table.index + 2)


def table_of(**measures):
    """A table from each measure's participants × styles. Styles are A, B, C… and the first row is 2."""
    grids = {name: np.array(grid, dtype=float) for name, grid in measures.items()}
    people, styles = np.indices(next(iter(grids.values())).shape)
    keys = {"participant": [f"p{n}" for n in people.flat], "style": [chr(ord("A") + n) for n in styles.flat]}
    table = pd.DataFrame(keys | {name: grid.ravel() for name, grid in grids.items()})
    return table.set_axis(table.index + 2)


def rows_of(header, *rows):
    """A table of text from lines whose cells are separated by bars."""
    cells = [row.split("|") for row in rows]
    return pd.DataFrame(cells, columns=header.split("|"), index=range(2, len(rows) + 2))


def random_table(seed, participants, styles, trials=1, missing=0.0, levels=5):
    """Every measure, with a share of the cells blank and of the rows gone. Few levels make many ties."""
    random = np.random.default_rng(seed)

    def with_gaps(values):
        return np.where(random.random(values.shape) < missing, np.nan, values)

    survey = table_of(
        **{aim: with_gaps(random.integers(levels, size=(participants, styles)) + 1) for aim in AIMS}
    )
    table = pd.concat([survey] * trials, ignore_index=True)
    table["seconds"] = with_gaps((random.integers(levels**2, size=len(table)) + 1) / 10)
    for rating in ("rating_explained", "rating_detailed"):
        table[rating] = with_gaps(random.integers(levels, size=len(table)) + 1)
    return table[random.random(len(table)) >= missing]


def report_of(table, **settings):
    return analyze(table, Settings(**{"resamples": 50} | settings))
