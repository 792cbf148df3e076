from django.db import transaction
from django.db.models import F

from questionnaire.models import Occasion, Participant, Report, SpentId
from questionnaire.study.designs import design_of
from questionnaire.study.enrolment import scrambled
from questionnaire.study.log import THE_PARTICIPANT, log


def delete_participant(participant: Participant, actor: str) -> None:
    """Delete all that they gave, and empty the reports that used it. The sweep rebuilds those."""
    with transaction.atomic():
        # Read again under a lock: they may be finishing in another tab.
        current = Participant.objects.select_for_update().filter(pk=participant.pk).first()
        if current is None:
            return
        if current.finished_at:
            reports = Report.objects.filter(cohort=current.cohort_id, as_of__gte=current.finished_at)
            reports.filter(occasion=Occasion.LIVE).delete()
            reports.update(
                results="",
                methods="",
                error="",
                built_at=None,
                sent_at=None,
                withdrawals=F("withdrawals") + 1,
            )
        if current.panel_id and actor == THE_PARTICIPANT:
            SpentId.objects.create(cohort_id=current.cohort_id, digest=scrambled(current.panel_id))
        label = design_of(current.cohort_id).label(current.pk)
        log(current.cohort.study_id, actor, f"Deleted {label} and their answers")
        current.delete()
