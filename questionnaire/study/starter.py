"""What a new installation starts with. Importing this module loads pandas."""

from django.db import transaction

from questionnaire.models import Dataset, State
from questionnaire.study.datasets import store_dataset
from questionnaire.study.drafting import create_study
from questionnaire.study.log import COMMAND_LINE
from questionnaire.study.opening import change_state
from questionnaire.study.protocol.starting import paper_protocol
from recommender.datasets.starter import FILMS_CREDIT, FILMS_CREDIT_FR, starter_films


@transaction.atomic
def open_starter_study() -> None:
    films = store_dataset("films", starter_films(), FILMS_CREDIT, "film")
    store_dataset("films-fr", starter_films("fr"), FILMS_CREDIT_FR, "film")
    study = create_study("films", paper_protocol(films), Dataset.objects.all(), owner=None)
    change_state(study, State.OPEN, COMMAND_LINE)
