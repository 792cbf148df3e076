"""A response table in, a report out: the one call behind the dashboard, the commands and scripts."""

import platform
from functools import cache
from importlib import metadata

import numpy as np
import pandas as pd

from analysis import correlation, descriptives, fuzzy, inference
from analysis.cautions import small_sample_cautions
from analysis.multicriteria.exploratory import explore
from analysis.numeric import EMPTY_TABLE, attempt
from analysis.responses import Responses, validate
from analysis.results import Measure, Provenance, Report
from analysis.settings import Settings


def analyze(table: pd.DataFrame, settings: Settings | None = None) -> Report:
    """Analyse a table with a row for each trial. Raises ResponseError if it cannot be read.

    It needs the columns `participant`, `style` and at least one measure: `seconds`, `rating_explained` with
    `rating_detailed`, or an aim. Cells may be typed or text. docs/statistics.md describes each method.
    """
    settings = settings or Settings()
    responses = validate(table)
    reasons: dict[str, str] = {}
    measures = {name: _measure(responses, name) for name in responses.cells}
    if not measures:
        reasons["measures"] = EMPTY_TABLE
    differences = attempt(reasons, "differences", descriptives.difference_counts, responses)
    time = attempt(reasons, "time", descriptives.time_histogram, responses)
    words = attempt(reasons, "words", descriptives.word_counts, responses)
    spearman = attempt(reasons, "spearman", correlation.spearman, responses)
    perception = attempt(reasons, "perception", correlation.perception, responses, measures)
    evaluated = attempt(reasons, "fuzzy", fuzzy.evaluate, responses, settings, reasons)
    if evaluated is None:
        reasons["fuzzy_overview"] = reasons["bootstrap"] = reasons["fuzzy"]
    evaluations, overview = evaluated or (None, None)
    return Report(
        participants=len(responses.participants),
        trials=len(responses.trial_styles),
        styles=responses.styles,
        aims=responses.aims,
        measures=measures,
        likert={aim: _likert(responses, aim) for aim in responses.aims},
        differences=differences,
        time=time,
        words=words,
        spearman=spearman,
        perception=perception,
        fuzzy=evaluations,
        fuzzy_overview=overview,
        undefined=reasons,
        notes=responses.notes + small_sample_cautions(measures, spearman or {}, perception or {}),
        provenance=Provenance(responses.sha256, settings, dict(_versions())),
        exploratory=attempt(reasons, "exploratory", explore, responses, settings),
        excluded=responses.excluded,
    )


def _measure(responses: Responses, name: str) -> Measure:
    cells, styles = responses.cells[name], responses.styles
    given = np.isfinite(cells).sum(axis=1)
    has_any, has_all, saw_all = given > 0, given == len(styles), responses.seen.sum(axis=1) == len(styles)
    complete = cells[has_all]
    no_value = (~has_any, "they have no value for this measure")
    reasons: dict[str, str] = {}
    return Measure(
        available=descriptives.basis(has_any, no_value),
        styles={style: descriptives.describe(cells[:, i]) for i, style in enumerate(styles)},
        anova=attempt(reasons, "anova", inference.anova, cells),
        tukey_hsd=attempt(reasons, "tukey_hsd", inference.tukey_hsd, cells, styles),
        complete=descriptives.basis(
            has_all,
            no_value,
            (~saw_all, "they have no trial of at least one style"),
            (saw_all, "their value is missing for at least one style"),
        ),
        complete_participants=len(complete),
        complete_means={
            style: float(complete[:, i].mean()) for i, style in enumerate(styles) if complete.size
        },
        rm_anova=attempt(reasons, "rm_anova", inference.rm_anova, complete),
        paired_tukey=attempt(reasons, "paired_tukey", inference.paired_tukey, complete, styles),
        friedman=attempt(reasons, "friedman", inference.friedman, complete),
        undefined=reasons,
    )


def _likert(responses: Responses, aim: str) -> dict[str, list[int]]:
    return dict(zip(responses.styles, descriptives.grade_counts(responses.cells[aim]).tolist(), strict=True))


@cache
def _versions() -> dict[str, str]:
    packages = ("recwhy", "numpy", "pandas", "scipy", "scikit-learn")
    return {"python": platform.python_version()} | {name: _installed_version(name) for name in packages}


def _installed_version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:  # a checkout that was never installed
        return "unknown"
