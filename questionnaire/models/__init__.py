from questionnaire.models.datasets import Dataset, ItemImage, Upload
from questionnaire.models.jobs import Job
from questionnaire.models.participants import Answer, Cohort, Participant, Trial
from questionnaire.models.reports import Occasion, Report
from questionnaire.models.studies import Study

__all__ = [
    "Answer",
    "Cohort",
    "Dataset",
    "ItemImage",
    "Job",
    "Occasion",
    "Participant",
    "Report",
    "Study",
    "Trial",
    "Upload",
]
