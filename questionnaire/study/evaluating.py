"""Comparing the recommenders on a stored data set. Importing this module loads pandas."""

import msgspec

from questionnaire.models import Job
from questionnaire.study.datasets import load_dataset
from questionnaire.study.jobs import ReportProgress
from recommender.evaluation.comparison import evaluate
from recommender.evaluation.results import Evaluation, Options


def evaluation_job(job: Job, report_progress: ReportProgress) -> Evaluation:
    """The job's arguments are the data set's `digest`, and the `options`."""
    report_progress(0, "Reading the data set")
    options = msgspec.convert(job.arguments["options"], Options)
    return evaluate(load_dataset(job.arguments["digest"]), options, report_progress=report_progress)
