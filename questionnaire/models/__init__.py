from questionnaire.models.participants import Answer, Cohort, Participant, Trial
from questionnaire.models.reports import Occasion, Report
from questionnaire.models.studies import Dataset, Study

__all__ = ["Answer", "Cohort", "Dataset", "Occasion", "Participant", "Report", "Study", "Trial"]
