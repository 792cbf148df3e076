from questionnaire.models.datasets import Dataset, ItemImage, Upload
from questionnaire.models.jobs import Heartbeat, Job
from questionnaire.models.participants import Answer, Participant, SpentId, Trial
from questionnaire.models.reports import Occasion, Report
from questionnaire.models.studies import Cohort, Kind, State, Study
from questionnaire.models.teams import Invitation, LogEntry, Membership, Role

__all__ = [
    "Answer",
    "Cohort",
    "Dataset",
    "Heartbeat",
    "Invitation",
    "ItemImage",
    "Job",
    "Kind",
    "LogEntry",
    "Membership",
    "Occasion",
    "Participant",
    "Report",
    "Role",
    "SpentId",
    "State",
    "Study",
    "Trial",
    "Upload",
]
