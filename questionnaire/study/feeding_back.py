"""Participants' first ratings, added to a copy of the data set that their study ran on."""

from django.contrib.auth.models import User

from questionnaire.models import Cohort, Dataset, Kind, State, Study
from questionnaire.study.cohorts import INCLUDED, finishers
from questionnaire.study.designs import design_of
from questionnaire.study.drafting import StudyError
from questionnaire.study.exports.records import batches
from questionnaire.study.exports.tables import first_ratings
from questionnaire.study.log import COMMAND_LINE, log
from questionnaire.study.snapshot import snapshot

OUT_OF_REACH = "If someone withdraws later, their ratings stay in the copy."


def add_ratings(study: Study, name: str, owner: User | None) -> tuple[Dataset, int]:
    """The copy, and how many ratings it gained: those of the real participants whom the analysis includes."""
    from questionnaire.study.datasets import copy_with_ratings  # loads pandas
    from recommender.datasets import DatasetError

    if study.state != State.CLOSED:
        raise StudyError(
            f"Close the study first, so that its ratings are final. It is now in the state {study.state}."
        )
    cohort = Cohort.objects.get(study=study, kind=Kind.REAL)
    included = finishers(cohort.pk).filter(INCLUDED).order_by("pk")
    with snapshot():
        ratings: list[dict[str, str | int]] = [
            {**rated.situation, "user": person.label, "item": rated.item, "rating": rated.rating}
            for batch in batches(design_of(cohort.pk), included, {"rate"})
            for person in batch
            for rated in first_ratings(person)
        ]
    try:
        copy = copy_with_ratings(cohort.dataset, name, ratings, owner)
    except DatasetError as error:
        raise StudyError(str(error)) from None
    actor = owner.username if owner else COMMAND_LINE
    log(study.pk, actor, f"Copied {len(ratings):,} first ratings into the data set {name}")
    return copy, len(ratings)
