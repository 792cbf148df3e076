"""How many participants have come how far."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from questionnaire.models import Participant
from questionnaire.study.counterbalancing import still_active
from questionnaire.study.designs import Design
from questionnaire.study.exports import finishers


@dataclass(frozen=True)
class Stage:
    label: str
    reached: int
    lost: int  # reached the stage before, then stopped


@dataclass(frozen=True)
class Funnel:
    consented: int
    active: int
    stopped: int
    finished: int
    stages: list[Stage]


def milestones(design: Design) -> dict[str, int]:
    """Each stage's label, with the number of answers that completes it."""
    protocol = design.protocol
    answers_through = {step.kind: answered for answered, step in enumerate(design.steps, start=1)}
    return {
        "Consented": 0,
        "Passed the questions about them": answers_through["demographics"],
        f"Rated {protocol.ratings_asked} {protocol.noun}s": answers_through["rate"],
        "Read their situation": answers_through["context"],
        f"Did {len(protocol.styles)} trials": answers_through["details"],
        "Finished the survey": answers_through["survey"],
    }


def funnel_of(design: Design, cohort: str) -> Funnel:
    participants = Participant.objects.filter(study_id=design.study_id, cohort=cohort)
    answered = dict(participants.filter(finished_at=None).values_list("pk").annotate(n=Count("answers")))
    active = set(still_active(participants).values_list("pk", flat=True))
    finished = finishers(design, cohort).count()
    stopped_after = Counter(count for pk, count in answered.items() if pk not in active)

    stages, previous = [], 0
    for label, needed in milestones(design).items():
        reached = finished + sum(count >= needed for count in answered.values())
        stages.append(
            Stage(label, reached, lost=sum(stopped_after[count] for count in range(previous, needed)))
        )
        previous = needed
    stopped = stopped_after.total()
    return Funnel(finished + len(answered), len(answered) - stopped, stopped, finished, stages)
