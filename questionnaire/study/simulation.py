"""Simulated participants, who go through the same rules as real ones.

Their habits are made up, so that a report has something to show. They say nothing about real people.
"""

from dataclasses import dataclass, replace
from datetime import timedelta
from random import Random

from questionnaire.models import Cohort, Job, Study, Trial
from questionnaire.study import reporting
from questionnaire.study.answers import Progress, record_answer
from questionnaire.study.designs import Design, design_of
from questionnaire.study.enrolment import enrol, new_ticket
from questionnaire.study.fitting import model_for
from questionnaire.study.jobs import ReportProgress
from questionnaire.study.log import log
from questionnaire.study.opening import simulated_cohort, study_of
from questionnaire.study.planning import plan_trials
from questionnaire.study.protocol.schema import Check, Question
from questionnaire.study.recruitment import Arrival
from questionnaire.study.steps import Step
from questionnaire.study.timing import Timing

SECONDS_TO_DECIDE = 2.5
SECONDS_A_WORD = 0.22
SECONDS_A_PAGE = 18


@dataclass(frozen=True)
class Person:
    rng: Random
    generosity: float
    slowness: float
    tastes: dict[str, float]  # by style

    def point(self, expected: float) -> int:
        return min(5, max(1, round(self.rng.gauss(expected + self.generosity, 0.7))))

    def any_answer(self, question: Question) -> int | str:
        """They pass every attention check, and are never screened out."""
        options = [
            value
            for value, label in question.options()
            if (
                label == question.expected
                if isinstance(question, Check)
                else label not in question.screens_out
            )
        ]
        return self.rng.choice(options or [value for value, _ in question.options()] or ["(simulated)"])

    def timing(self, trial: Trial) -> Timing:
        usual = SECONDS_TO_DECIDE + SECONDS_A_WORD * len(trial.sentence.split())
        seconds = round(usual * self.slowness * self.rng.lognormvariate(0, 0.3), 3)
        return Timing(seconds, server_seconds=None, hidden=False, reloaded=False)


def realistic_rating(design: Design, item: str, rng: Random) -> int:
    from recommender.evaluation.raters import real_rating  # loads pandas

    return real_rating(model_for(design.protocol), item, rng)


def planted_effect(*names: str) -> float:
    """An arbitrary effect of a style, the same for every simulated person."""
    return Random("/".join(names)).uniform(-0.3, 0.3)


def answer_to(step: Step, person: Person, progress: Progress, trials: list[Trial]) -> dict[str, str]:
    answers = {question.name: person.any_answer(question) for question in step.questions}
    if step.kind == "rate":
        item = progress.participant.to_rate[step.position - 1]["item"]
        answers["rating"] = realistic_rating(progress.design, item, person.rng)
    elif step.kind == "explanation":
        answers["rating"] = person.point(4.1 + planted_effect(trials[step.position - 1].style))
    elif step.kind == "details":
        answers["rating"] = realistic_rating(progress.design, trials[step.position - 1].item, person.rng)
    elif step.kind == "survey":
        style = trials[step.position - 1].style
        opinion = 3.2 + planted_effect(style) + person.tastes[style]
        answers |= {
            aim.name: person.point(opinion + planted_effect(style, aim.name))
            for aim in progress.design.protocol.aims
        }
    return {name: str(value) for name, value in answers.items()}


def simulate_participant(design: Design, rng: Random) -> None:
    tastes = {style.name: rng.gauss(0, 0.6) for style in design.protocol.styles}
    person = Person(rng, generosity=rng.gauss(0, 0.35), slowness=rng.lognormvariate(0, 0.25), tastes=tastes)
    participant = enrol(design, new_ticket(), Arrival(), quota=0, rng=rng)
    # As if they had taken a person's time, or a rule on speeding would exclude them all.
    participant.consented_at -= timedelta(seconds=SECONDS_A_PAGE * len(design.steps) * person.slowness)
    participant.save(update_fields=["consented_at"])
    progress = Progress(participant, design, answered=0)
    trials: list[Trial] = []
    while step := progress.step:
        timing = person.timing(trials[step.position - 1]) if step.kind == "explanation" else None
        record_answer(progress, answer_to(step, person, progress, trials), timing)
        if step.completes_history:
            plan_trials(participant.pk, planned_by="simulation")
            trials = list(participant.trials.order_by("position"))
        if step.completes_history or step.kind == "demographics":
            participant.refresh_from_db()
        progress = replace(progress, answered=progress.answered + 1)


def simulate(
    study: Study, participants: int, rng: Random, actor: str, report_progress: ReportProgress
) -> Cohort:
    """Add them to the study's simulated cohort, and store a report on it."""
    cohort = simulated_cohort(study)
    for done in range(participants):
        if done % 20 == 0:
            report_progress(done / participants, "Simulating participants")
        simulate_participant(design_of(cohort.pk), rng)
    log(study.pk, actor, f"Added {participants:,} simulated participants")
    report = reporting.order_report(cohort.pk)
    if reporting.claim(report.pk):
        reporting.build_report(report.pk)
    return cohort


def simulation_job(job: Job, report_progress: ReportProgress) -> None:
    simulate(study_of(job), job.arguments["participants"], Random(), job.owner.username, report_progress)
