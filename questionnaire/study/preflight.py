"""Trying a design on simulated participants, and on a made-up one for the preview. Nothing is stored."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from questionnaire.models import Cohort, Job, Kind, Participant, Study, Trial
from questionnaire.study.designs import Design, read_design
from questionnaire.study.enrolment import new_participant
from questionnaire.study.fitting import model_for
from questionnaire.study.jobs import ReportProgress
from questionnaire.study.opening import checked_pool, study_of
from questionnaire.study.planning import in_order, unordered_trials, wording_for
from questionnaire.study.protocol.files import stored_protocol
from questionnaire.study.simulation import realistic_rating
from questionnaire.study.situations import covering_situations, random_situation

if TYPE_CHECKING:
    from recommender.evaluation.results import Preflight


def draft_design(study: Study) -> Design:
    """Raises DatasetError if the data cannot carry it."""
    pool = checked_pool(study)
    return read_design(
        Cohort(
            study=study,
            kind=Kind.SIMULATED,
            dataset_id=study.dataset_id,
            protocol=study.protocol,
            rating_pool=pool,
        )
    )


def made_up_participant(design: Design, seed: int) -> tuple[Participant, list[Trial]]:
    rng = Random(seed)
    participant = new_participant(design, rng)
    participant.situation, participant.square_row = random_situation(design.protocol, rng), 0
    ratings = [realistic_rating(design, shown["item"], rng) for shown in participant.to_rate]
    return participant, in_order(
        design.protocol, unordered_trials(design.protocol, participant, ratings), row=0
    )


def run_preflight(study: Study) -> "Preflight":
    from recommender.evaluation.preflight import preflight

    protocol, rng = stored_protocol(study.protocol), Random(0)
    return preflight(
        model_for(protocol),
        protocol.styles * protocol.trials_per_style,
        protocol.ratings_asked,
        wording=partial(wording_for, protocol),
        draw_situations=lambda: (covering_situations(protocol, rng), random_situation(protocol, rng)),
    )


def preflight_job(job: Job, report_progress: ReportProgress) -> "Preflight":
    report_progress(0.3, "Recommending to simulated participants")
    return run_preflight(study_of(job))
