"""A study's states. Piloting or opening it freezes its protocol in a cohort."""

from django.db import transaction

from questionnaire.models import Cohort, Job, Kind, State, Study
from questionnaire.study.drafting import StudyError
from questionnaire.study.fitting import model_for
from questionnaire.study.jobs import ReportProgress
from questionnaire.study.log import log
from questionnaire.study.protocol.files import sha256, stored_protocol

NEXT_STATES: dict[str, list[State]] = {
    State.DRAFT: [State.PILOT, State.OPEN],
    State.PILOT: [State.OPEN, State.DRAFT],
    State.OPEN: [State.PAUSED, State.CLOSED],
    State.PAUSED: [State.OPEN, State.CLOSED],
    State.CLOSED: [State.OPEN],
}
COHORT_KINDS: dict[str, Kind] = {State.PILOT: Kind.PILOT, State.OPEN: Kind.REAL}


def checked_pool(study: Study) -> list[str]:
    """The items to rate. Raises DatasetError, with the reason, if the data cannot carry the design."""
    from recommender.planning import check_support  # loads pandas

    protocol = stored_protocol(study.protocol)
    model = model_for(protocol)
    check_support(model, protocol.styles * protocol.trials_per_style, protocol.ratings_asked)
    return model.rating_pool


def matching_cohort(study: Study, kind: Kind) -> Cohort | None:
    return study.cohorts.filter(kind=kind, protocol=study.protocol).first()


def freeze(study: Study, kind: Kind, rating_pool: list[str]) -> Cohort:
    if cohort := matching_cohort(study, kind):
        return cohort
    earlier = study.cohorts.filter(kind=kind).count()
    name = f"{kind}-{earlier + 1}" if earlier else kind
    return study.cohorts.create(
        kind=kind, name=name, dataset_id=study.dataset_id, protocol=study.protocol, rating_pool=rating_pool
    )


def simulated_cohort(study: Study) -> Cohort:
    return matching_cohort(study, Kind.SIMULATED) or freeze(study, Kind.SIMULATED, checked_pool(study))


def needs_freezing(study: Study, state: str) -> bool:
    """If so, the change may take a while, because a model has to be fitted."""
    return state in COHORT_KINDS and matching_cohort(study, COHORT_KINDS[state]) is None


def check_transition(study: Study, state: str) -> None:
    if state not in NEXT_STATES[study.state]:
        raise StudyError(f"The study cannot go from {study.state} to {state}.")


def change_state(study: Study, state: str, actor: str) -> None:
    check_transition(study, state)
    rating_pool = checked_pool(study) if needs_freezing(study, state) else []
    with transaction.atomic():
        unchanged = Study.objects.filter(pk=study.pk, state=study.state, protocol=study.protocol)
        if not unchanged.update(state=state):
            raise StudyError("The study was changed in the meantime. Look it over, then try again.")
        if state in COHORT_KINDS:
            Study.objects.filter(pk=study.pk).update(
                enrolling=freeze(study, COHORT_KINDS[state], rating_pool)
            )
        if rating_pool and state == State.OPEN:
            freeze(study, Kind.SIMULATED, rating_pool)
        log(study.pk, actor, f"Went from {study.state} to {state}, under protocol {sha256(study.protocol)}")
    study.refresh_from_db()


def study_of(job: Job) -> Study:
    study = Study.objects.filter(pk=job.arguments["study"]).first()
    if study is None or sha256(study.protocol) != job.arguments["protocol"]:
        raise StudyError("The design was changed after you asked. Look it over, then try again.")
    return study


def opening_job(job: Job, report_progress: ReportProgress) -> None:
    study = study_of(job)
    report_progress(0.2, "Fitting the recommender, and checking that the data can carry the design")
    if study.state != job.arguments["state"]:
        change_state(study, job.arguments["state"], job.owner.username)
