"""Leaving people out of the analysis. It deletes nothing."""

from collections.abc import Iterator

from questionnaire.models import Answer, Occasion, Participant, Report
from questionnaire.study.protocol.schema import Protocol


def broken_rules(protocol: Protocol, last: Answer) -> Iterator[str]:
    """The protocol's rules are frozen, so they are applied once, as the last answer is being stored."""
    rules, participant = protocol.exclusion, last.participant
    if (last.answered_at - participant.consented_at).total_seconds() < 60 * rules.faster_than_minutes:
        yield f"finished in under {rules.faster_than_minutes:g} min"
    if not (rules.failed_checks or rules.straight_lining):
        return
    answers = {(each.step, each.position): each.values for each in [*participant.answers.all(), last]}
    failed = sum(
        check.label_of(answers[check.page, check.position].get(check.name)) != check.expected
        for check in protocol.checks
    )
    if 0 < rules.failed_checks <= failed:
        yield f"failed {rules.failed_checks} or more attention checks"
    surveys = [values for (step, _), values in answers.items() if step == "survey"]
    if rules.straight_lining and len({values[aim.name] for values in surveys for aim in protocol.aims}) == 1:
        yield "gave one answer throughout the survey"


def exclude_by_hand(participant: Participant, reason: str) -> None:
    """A blank reason takes the exclusion back. Stored reports stay as they were."""
    Participant.objects.filter(pk=participant.pk).update(excluded_by_hand=reason)
    Report.objects.filter(cohort=participant.cohort_id, occasion=Occasion.LIVE).delete()
