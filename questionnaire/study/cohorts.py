"""Who in a cohort has finished, is still at it, or is left out."""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Func, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from questionnaire.models import Answer, Cohort, Participant

ACTIVE_FOR = timedelta(minutes=30)
INCLUDED = Q(excluded_by_rule="", excluded_by_hand="")


def members(cohort_id: int) -> QuerySet[Participant]:
    return Participant.objects.filter(cohort_id=cohort_id)


def finishers(cohort_id: int, as_of: datetime | None = None) -> QuerySet[Participant]:
    return members(cohort_id).filter(Q(finished_at__lte=as_of) if as_of else Q(finished_at__isnull=False))


def still_active(cohort_id: int) -> QuerySet[Participant]:
    # Not Exists: Postgres may answer that by reading every answer there is.
    latest = Answer.objects.filter(participant=OuterRef("pk")).values(at=Func("answered_at", function="MAX"))
    unfinished = members(cohort_id).filter(finished_at=None, screened_out_at=None)
    return unfinished.alias(seen_at=Coalesce(latest, "consented_at")).filter(
        seen_at__gt=timezone.now() - ACTIVE_FOR
    )


def lock_cohort(cohort_id: int) -> None:
    """Until the transaction ends, nobody else hands out its places or rows. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # A process that hangs or is cut off while it holds the lock would stop everyone else.
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '30s'")
    Cohort.objects.select_for_update(no_key=True).values("pk").get(pk=cohort_id)
