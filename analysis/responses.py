"""The response table, checked and reduced to one value for each participant, style and measure."""

import difflib
import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analysis.columns import (
    Labels,
    ResponseError,
    Scale,
    cell_error,
    count_words,
    first,
    read_labels,
    read_numbers,
)
from analysis.exclusions import find_exclusions
from analysis.fingerprint import fingerprint
from analysis.numeric import Flags, Floats, Integers
from analysis.results import Excluded
from analysis.settings import AIMS

__all__ = ["MAX_STYLES", "ResponseError", "Responses", "by_style", "validate"]

MAX_STYLES = 20

RATING = Scale(1, 5, whole=False, description="a rating from 1 to 5")
SCALES = {
    "seconds": Scale(0, 1e6, whole=False, description="a number of seconds from 0 to 1,000,000"),
    "rating_explained": RATING,
    "rating_detailed": RATING,
} | dict.fromkeys(AIMS, Scale(1, 5, whole=True, description="a whole number from 1 to 5"))
KEYS = ("participant", "style")
COLUMNS = (*KEYS, *SCALES, "explanation", "excluded")


@dataclass(frozen=True)
class Responses:
    """Participants and trials stand in an order that depends on their answers alone."""

    participants: list[str]
    styles: list[str]  # sorted
    seen: Flags  # participants × styles: whether there is a row
    cells: dict[str, Floats]  # measure -> participants × styles, NaN where missing
    trial_styles: Integers
    trials: dict[str, Floats]  # measure, or "words" -> a value for each trial
    sha256: str
    notes: list[str]
    excluded: list[Excluded]

    @property
    def aims(self) -> list[str]:
        return [aim for aim in AIMS if aim in self.cells]


def validate(table: pd.DataFrame) -> Responses:
    """Read a table with a row for each trial, typed or as text. Errors name a row by its index."""
    headers = ["_".join(str(header).lower().split()) for header in table.columns]
    table = _known_columns(table, headers)
    excluded: list[Excluded] = []
    if "excluded" in table:
        # First, so that an impossible value is no obstacle once its participant is excluded.
        is_excluded, excluded = find_exclusions(table["participant"], table["excluded"])
        table = table[~is_excluded]
    values = {name: read_numbers(table[name], scale) for name, scale in SCALES.items() if name in table}
    if "explanation" in table and not np.isnan(words := count_words(table["explanation"])).all():
        values["words"] = words
    people, styles = (read_labels(table[key]) for key in KEYS)
    rows = np.flatnonzero(_rows_in_use(table, people, styles, values))
    _check_styles(table["style"], styles)

    style_names = sorted(styles.names)
    style = np.array([style_names.index(name) for name in styles.names], dtype=np.int64)[styles.codes[rows]]
    participant_order, trial_order, sha256 = fingerprint(
        people.codes[rows], style, style_names, {name: column[rows] for name, column in values.items()}
    )
    rows, style = rows[trial_order], style[trial_order]
    person = np.argsort(participant_order)[people.codes[rows]]

    shape = (len(people.names), len(style_names))
    cell = person * shape[1] + style
    trials = _measures({name: column[rows] for name, column in values.items()})
    cells = {name: _cell_means(cell, column, shape) for name, column in trials.items() if name != "words"}
    for aim in (aim for aim in AIMS if aim in table):
        _check_one_answer_a_cell(table[aim], rows, cell, trials[aim], cells[aim])
    return Responses(
        participants=[people.names[place] for place in participant_order],
        styles=style_names,
        seen=np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape) > 0,
        cells=cells,
        trial_styles=style,
        trials=trials,
        sha256=sha256,
        notes=_notes(headers, values, people.names),
        excluded=excluded,
    )


def by_style(responses: Responses, measure: str) -> pd.DataFrame:
    """Participants × styles: the mean of each cell's answered trials, and NaN where there is none."""
    if measure not in responses.cells:
        raise ResponseError(
            f"The table has no measure {measure}. It has {', '.join(responses.cells) or 'none'}."
        )
    return pd.DataFrame(
        responses.cells[measure],
        index=pd.Index(responses.participants, name="participant"),
        columns=pd.Index(responses.styles, name="style"),
        copy=True,
    ).sort_index()


def _known_columns(table: pd.DataFrame, headers: list[str]) -> pd.DataFrame:
    for name in COLUMNS:
        if headers.count(name) > 1:
            raise ResponseError(f"The table has more than one column named {name}. Keep only one.")
    known = table.set_axis(headers, axis="columns")[[name for name in COLUMNS if name in headers]]
    if len(table) == 0:
        return known.assign(participant="", style="")
    found = f"Its columns are: {', '.join(headers[:20]) or 'none'}."
    for key in KEYS:
        if key not in known:
            raise ResponseError(f"The table has no column named {key}. {found}")
    if not _measures({name: np.empty(0) for name in SCALES if name in known}):
        raise ResponseError(
            "The table has no measure. It needs a column named seconds, both rating_explained and "
            f"rating_detailed, or one of {', '.join(AIMS)}. {found}"
        )
    return known


def _rows_in_use(table: pd.DataFrame, people: Labels, styles: Labels, values: dict[str, Floats]) -> Flags:
    """Skip rows that hold nothing, and refuse those that do not say whose they are."""
    used: Flags = np.any(
        [people.codes >= 0, styles.codes >= 0, *(~np.isnan(v) for v in values.values())], axis=0
    )
    for key, labels in zip(KEYS, (people, styles), strict=True):
        blank = used & (labels.codes < 0)
        if blank.any():
            message = (
                f"Row {table.index[first(blank)]}, column {key}: it is blank, but every row needs a {key}."
            )
            if pd.isna(table[key].iloc[first(blank)]):
                message += " pandas reads the names None and NA as blank, unless keep_default_na=False."
            raise ResponseError(message)
    return used


def _check_styles(column: "pd.Series[Any]", styles: Labels) -> None:
    spellings: dict[str, int] = {}
    for code, name in enumerate(styles.names):
        position = first(styles.codes == code)
        if code == MAX_STYLES:
            problem = f"is one of {len(styles.names):,} styles, and a report compares at most {MAX_STYLES}."
            raise cell_error(column, position, problem)
        earlier = spellings.setdefault(" ".join(unicodedata.normalize("NFC", name).casefold().split()), code)
        if earlier != code:
            where = f"“{styles.names[earlier]}” in row {column.index[first(styles.codes == earlier)]}"
            raise cell_error(column, position, f"looks like {where}. Spell each style one way.")


def _measures(values: dict[str, Floats]) -> dict[str, Floats]:
    measures: dict[str, Floats] = {}
    if "seconds" in values:
        seconds = values["seconds"]
        measures |= {"seconds": seconds, "log_seconds": np.log(np.where(seconds > 0, seconds, np.nan))}
    if "rating_explained" in values and "rating_detailed" in values:
        difference = values["rating_explained"] - values["rating_detailed"]
        measures |= {"difference": difference, "absolute_difference": np.abs(difference)}
    return measures | {name: values[name] for name in (*AIMS, "words") if name in values}


def _cell_means(cell: Integers, values: Floats, shape: tuple[int, int]) -> Floats:
    given = ~np.isnan(values)
    size = shape[0] * shape[1]
    counts = np.bincount(cell[given], minlength=size)
    sums = np.bincount(cell[given], weights=values[given], minlength=size)
    return np.asarray(sums / np.where(counts > 0, counts, np.nan)).reshape(shape)


def _check_one_answer_a_cell(
    column: "pd.Series[Any]", rows: Integers, cell: Integers, answers: Floats, means: Floats
) -> None:
    strays = np.flatnonzero(np.abs(answers - means.ravel()[cell]) > 0)
    if strays.size:
        same_cell = (cell == cell[strays[rows[strays].argmin()]]) & ~np.isnan(answers)
        (row, answer), *later = sorted(zip(rows[same_cell], answers[same_cell], strict=True))
        raise cell_error(
            column,
            next(other_row for other_row, other in later if other != answer),
            f"conflicts with “{answer:g}” in row {column.index[row]}, for the same participant and style. "
            "A survey answer is given once for a style, so it must be the same in each of its trials.",
        )


def _notes(headers: list[str], values: dict[str, Floats], participants: list[str]) -> list[str]:
    ignored = [header for header in headers if header not in COLUMNS]
    notes = [
        f"The column {header} is ignored. If it holds {name}, give it that name."
        for name in SCALES
        if name not in values
        for header in difflib.get_close_matches(name, ignored, n=1, cutoff=0.8)
    ]
    if ("rating_explained" in values) != ("rating_detailed" in values):
        notes.append("r − r′ is left out: it needs both rating_explained and rating_detailed.")
    if "seconds" in values and (zeros := np.count_nonzero(values["seconds"] == 0)):
        notes.append(f"A time of 0 has no logarithm, so log time leaves out {zeros:,} of the trials.")
    if len(set(map(str.casefold, participants))) < len(participants):
        notes.append("Some participants' ids differ only in letter case. They count as different people.")
    return notes
