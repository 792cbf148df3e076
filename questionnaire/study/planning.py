"""Turning a participant's ratings into their trials.

NumPy and the recommender load inside the functions, so that a server starts answering without them.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone

from questionnaire.models import Participant, State, Study, Trial
from questionnaire.study.cohorts import lock_cohort
from questionnaire.study.counterbalancing import least_filled_row, trial_order
from questionnaire.study.designs import design_of
from questionnaire.study.fitting import discard_outdated_models, model_for
from questionnaire.study.protocol.schema import Protocol, Situation
from questionnaire.study.protocol.wording import situation_in_words

if TYPE_CHECKING:
    from recommender.planning import Wording

# How long the background gets before the waiting page, or the sweep, takes over.
PATIENCE = timedelta(seconds=0.5)


def fit_models() -> None:
    """Have the model of every running study in memory, so that no participant waits for it."""
    discard_outdated_models()
    running = Study.objects.filter(state__in=[State.PILOT, State.OPEN, State.PAUSED])
    for cohort_id in running.values_list("enrolling", flat=True):
        model_for(design_of(cohort_id).protocol)


def wording_for(protocol: Protocol, situation: Situation) -> "Wording":
    from recommender.planning import Wording

    return Wording(protocol.words.this, situation_in_words(protocol, situation), protocol.language)


def unordered_trials(protocol: Protocol, participant: Participant, ratings: Sequence[int]) -> list[Trial]:
    """Not saved yet: one for each of the protocol's styles in turn, round after round."""
    import numpy as np

    from recommender.planning import Rated, recommend

    model, situation = model_for(protocol), participant.situation
    history = [
        Rated(shown["item"], rating, shown["situation"])
        for shown, rating in zip(participant.to_rate, ratings, strict=True)
    ]
    styles = protocol.styles * protocol.trials_per_style
    rng = np.random.default_rng(participant.seed)
    return [
        Trial(
            participant=participant,
            style=each.style,
            item=each.item,
            sentence=each.sentence,
            evidence=each.evidence,
            rank=each.rank,
            predicted=each.predicted,
            model_version=model.version,
            fallbacks="|".join(each.fallbacks),
        )
        for each in recommend(model, history, situation, styles, wording_for(protocol, situation), rng)
    ]


def in_order(protocol: Protocol, trials: list[Trial], row: int) -> list[Trial]:
    ordered = [trials[index] for index in trial_order(len(protocol.styles), protocol.trials_per_style, row)]
    for position, trial in enumerate(ordered, start=1):
        trial.position = position
    return ordered


def plan_trials(participant_id: int, planned_by: str) -> None:
    """Store the participant's trials, unless they have some already."""
    owed = Participant.objects.filter(pk=participant_id, ready_at__isnull=False, square_row=None)
    participant = owed.first()
    if participant is None:
        return
    protocol = design_of(participant.cohort_id).protocol
    answers = participant.answers.filter(step="rate").order_by("position").values_list("values", flat=True)
    trials = unordered_trials(protocol, participant, [values["rating"] for values in answers])
    with transaction.atomic():
        lock_cohort(participant.cohort_id)
        row = least_filled_row(participant, len(protocol.styles))
        if owed.update(square_row=row, planned_by=planned_by):
            Trial.objects.bulk_create(in_order(protocol, trials, row))


def patience_left(participant: Participant) -> timedelta:
    assert participant.ready_at  # It is set together with the answer that makes them wait.
    # Never more than PATIENCE, even if another server's clock is ahead.
    return min(PATIENCE, participant.ready_at + PATIENCE - timezone.now())


def overdue_participants() -> list[int]:
    overdue = Participant.objects.filter(square_row=None, ready_at__lte=timezone.now() - PATIENCE)
    return list(overdue.values_list("pk", flat=True))
