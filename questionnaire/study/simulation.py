"""Simulated participants, who go through the same rules as real ones.

Their habits are made up, so that a report has something to show. They say nothing about real people.
"""

import math
from dataclasses import dataclass, replace
from random import Random

from questionnaire.models import Cohort, Trial
from questionnaire.study.answers import Progress, record_answer
from questionnaire.study.designs import Design
from questionnaire.study.enrolment import enrol, new_ticket
from questionnaire.study.planning import model_of, plan_trials
from questionnaire.study.steps import Step
from questionnaire.study.timing import Timing

SECONDS_TO_DECIDE = 2.5
SECONDS_A_WORD = 0.22


@dataclass(frozen=True)
class Person:
    rng: Random
    generosity: float
    slowness: float
    tastes: dict[str, float]  # by style

    def point(self, expected: float) -> int:
        return min(5, max(1, round(self.rng.gauss(expected + self.generosity, 0.7))))

    def rating_of(self, item: str, design: Design) -> int:
        """What one of the item's real raters gave it, so that the recommender meets realistic tastes."""
        model = model_of(design)
        real = model.facts.opinions_of(model.item_numbers[item])[1].tolist()
        return max(1, math.ceil(self.rng.choice(real or [3])))

    def timing(self, trial: Trial) -> Timing:
        usual = SECONDS_TO_DECIDE + SECONDS_A_WORD * len(trial.sentence.split())
        seconds = round(usual * self.slowness * self.rng.lognormvariate(0, 0.3), 3)
        return Timing(seconds, server_seconds=None, hidden=False, reloaded=False)


def planted_effect(*names: str) -> float:
    """An arbitrary effect of a style, the same for every simulated person."""
    return Random("/".join(names)).uniform(-0.3, 0.3)


def answer_to(step: Step, person: Person, progress: Progress, trials: list[Trial]) -> dict[str, str]:
    answers: dict[str, int | str] = {
        question.name: person.rng.choice(question.choices) for question in step.questions if question.choices
    }
    if step.kind == "rate":
        item = progress.participant.to_rate[step.position - 1]["item"]
        answers["rating"] = person.rating_of(item, progress.design)
    elif step.kind == "explanation":
        answers["rating"] = person.point(4.1 + planted_effect(trials[step.position - 1].style))
    elif step.kind == "details":
        answers["rating"] = person.rating_of(trials[step.position - 1].item, progress.design)
    elif step.kind == "survey":
        style = trials[step.position - 1].style
        opinion = 3.2 + planted_effect(style) + person.tastes[style]
        answers |= {
            aim.name: person.point(opinion + planted_effect(style, aim.name)) for aim in step.questions
        }
    return {name: str(value) for name, value in answers.items()}


def simulate_participant(design: Design, rng: Random) -> None:
    tastes = {style: rng.gauss(0, 0.6) for style in design.protocol.styles}
    person = Person(rng, generosity=rng.gauss(0, 0.35), slowness=rng.lognormvariate(0, 0.25), tastes=tastes)
    participant = enrol(design, new_ticket(), Cohort.SIMULATED, rng)
    progress = Progress(participant, design, answered=0)
    trials: list[Trial] = []
    while step := progress.step:
        timing = person.timing(trials[step.position - 1]) if step.kind == "explanation" else None
        if record_answer(progress, answer_to(step, person, progress, trials), timing):
            plan_trials(participant.pk, planned_by="simulation")
            participant.refresh_from_db()
            trials = list(participant.trials.order_by("position"))
        progress = replace(progress, answered=progress.answered + 1)
