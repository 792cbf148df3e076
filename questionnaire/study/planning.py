"""Turning a participant's ratings into their trials.

NumPy and the recommender load inside the functions, so that a web server with workers does without them.
"""

from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone

from questionnaire.models import Participant, Study, Trial
from questionnaire.study.counterbalancing import least_filled_row, williams_square
from questionnaire.study.designs import Design, design_of
from questionnaire.study.protocol import situation_in_words
from recommender.styles import StyleSpec

if TYPE_CHECKING:
    from recommender.planning import Model, Recommendation

# How long the background gets before the waiting page, or the sweep, takes over.
PATIENCE = timedelta(seconds=1)


def model_of(design: Design) -> "Model":
    from questionnaire.study.fitting import model_for

    return model_for(design.dataset_digest, design.protocol)


def fit_models() -> None:
    """Spare the first participant of each study the wait."""
    for study_id in Study.objects.values_list("pk", flat=True):
        model_of(design_of(study_id))


def recommendations_for(participant: Participant, design: Design) -> "list[Recommendation]":
    import numpy as np

    from recommender.planning import Rated, Wording, recommend

    protocol = design.protocol
    answers = participant.answers.filter(step="rate").order_by("position").values_list("values", flat=True)
    history = [
        Rated(shown["item"], values["rating"], shown["situation"])
        for shown, values in zip(participant.to_rate, answers, strict=True)
    ]
    wording = Wording(f"this {protocol.noun}", situation_in_words(protocol, participant.situation))
    rng = np.random.default_rng(participant.seed)
    styles = [StyleSpec(name) for name in protocol.styles]
    return recommend(model_of(design), history, participant.situation, styles, wording, rng)


def plan_trials(participant_id: int, planned_by: str) -> None:
    """Store the participant's trials, unless they have some already."""
    owed = Participant.objects.filter(pk=participant_id, rated_at__isnull=False, square_row=None)
    participant = owed.first()
    if participant is None:
        return
    design = design_of(participant.study_id)
    recommendations = recommendations_for(participant, design)
    model_version = model_of(design).version
    square = williams_square(len(recommendations))
    with transaction.atomic():
        # One plan at a time in a study, or two would take the same row. SQLite has one writer anyway.
        Study.objects.select_for_update(no_key=True).values("pk").get(pk=design.study_id)
        row = least_filled_row(participant, len(square))
        if not owed.update(square_row=row, planned_by=planned_by):
            return
        Trial.objects.bulk_create(
            Trial(
                participant=participant,
                position=position,
                style=recommendation.style,
                item=recommendation.item,
                sentence=recommendation.sentence,
                evidence=recommendation.evidence,
                rank=recommendation.rank,
                predicted=recommendation.predicted,
                model_version=model_version,
                fallbacks="|".join(recommendation.fallbacks),
            )
            for position, recommendation in enumerate((recommendations[i] for i in square[row]), start=1)
        )


def is_overdue(participant: Participant) -> bool:
    return participant.rated_at is not None and participant.rated_at <= timezone.now() - PATIENCE


def overdue_participants() -> list[int]:
    overdue = Participant.objects.filter(square_row=None, rated_at__lte=timezone.now() - PATIENCE)
    return list(overdue.values_list("pk", flat=True))
