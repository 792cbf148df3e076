"""Comparing the recommenders on a stored data set. Importing this module loads pandas."""

from collections.abc import Iterator

import msgspec
import pandas as pd

from analysis.output.formats import counted, listed
from questionnaire.models import Job
from questionnaire.study.datasets import load_dataset
from questionnaire.study.jobs import ReportProgress
from recommender.datasets import Dataset
from recommender.evaluation.comparison import evaluate
from recommender.evaluation.results import Evaluation, Options
from recommender.scale import scale_of


def evaluation_job(job: Job, report_progress: ReportProgress) -> Evaluation:
    """The job's arguments are the data set's `digest`, and the `options`."""
    report_progress(0, "Reading the data set")
    options = msgspec.convert(job.arguments["options"], Options)
    return evaluate(load_dataset(job.arguments["digest"]), options, report_progress=report_progress)


def mismatches(test: pd.DataFrame, dataset: Dataset) -> Iterator[str]:
    """Signs that a test file is coded unlike the data set. Each follows the file's name in a sentence."""
    known = dataset.ratings
    for role, ids in (("user", known["user"]), ("item", dataset.items["item"])):
        if not test[role].isin(ids).any():
            yield f"has no {role} that the data set knows. Check that the two use the same ids."
    if absent := [factor for factor in dataset.factors if test[factor].isna().all()]:
        yield f"gives no {listed(absent, 'or')}, so that context counts as unknown."
    for factor in dataset.factors:
        given = test[factor].dropna()
        if len(given) and not given.isin(known[factor].dropna()).any():
            yield f"has no {factor} that the data set knows: “{given.iloc[0]}” is one of its own."
    scale = scale_of(known["rating"].to_numpy())
    if outside := int((~test["rating"].between(scale.lowest, scale.highest)).sum()):
        yield (
            f"has {counted(outside, 'rating')} outside the data set's scale of {scale.lowest:g} to "
            f"{scale.highest:g}, which inflates the errors."
        )
