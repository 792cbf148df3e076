"""Who in a cohort has finished, is still at it, or is left out."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from questionnaire.models import Answer, Cohort, Participant

ACTIVE_FOR = timedelta(minutes=30)
INCLUDED = Q(excluded_by_rule="", excluded_by_hand="")


def members(cohort_id: int) -> QuerySet[Participant]:
    return Participant.objects.filter(cohort_id=cohort_id)


def finishers(cohort_id: int, as_of: datetime | None = None) -> QuerySet[Participant]:
    return members(cohort_id).filter(Q(finished_at__lte=as_of) if as_of else Q(finished_at__isnull=False))


def still_active(cohort_id: int) -> QuerySet[Participant]:
    since = timezone.now() - ACTIVE_FOR
    answered_lately = Exists(Answer.objects.filter(participant=OuterRef("pk"), answered_at__gt=since))
    unfinished = members(cohort_id).filter(finished_at=None, screened_out_at=None)
    return unfinished.filter(Q(consented_at__gt=since) | answered_lately)


def lock_cohort(cohort_id: int) -> None:
    """Until the transaction ends, nobody else hands out its places or rows. SQLite has one writer anyway."""
    Cohort.objects.select_for_update(no_key=True).values("pk").get(pk=cohort_id)
