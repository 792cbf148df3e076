"""The pages that a participant answers, in order. The next follows from how many they have answered."""

from dataclasses import dataclass

from msgspec.structs import replace

from questionnaire.study.protocol.rules import SITUATION_PREFIX
from questionnaire.study.protocol.schema import Protocol, Question
from questionnaire.study.protocol.wording import filled_in


@dataclass(frozen=True)
class Step:
    kind: str
    position: int  # among the steps of its kind, from 1
    questions: tuple[Question, ...]
    # After this answer, recommendations can be computed.
    completes_history: bool = False

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.position}"


def steps_of(protocol: Protocol) -> list[Step]:
    is_real = protocol.situation == "real"
    questions = {
        "demographics": protocol.demographics,
        "rate": (protocol.rating,),
        "context": situation_questions(protocol) if is_real else (),
        "explanation": (protocol.rating,),
        "details": (protocol.rating, protocol.seen),
        "survey": protocol.aims,
        "questions": protocol.questions,
    }
    last_needed = ("context", 1) if is_real else ("rate", protocol.ratings_asked)

    def step(kind: str, position: int) -> Step:
        checks = [check for check in protocol.checks if (check.page, check.position) == (kind, position)]
        asked = [
            replace(each, prompt=filled_in(each.prompt, protocol)) for each in (*questions[kind], *checks)
        ]
        return Step(kind, position, tuple(asked), completes_history=(kind, position) == last_needed)

    counts = protocol.pages() | {"context": 1, "explanation": protocol.trials}
    steps = {kind: [step(kind, position + 1) for position in range(count)] for kind, count in counts.items()}
    trials = steps["explanation"] + steps["details"]
    if protocol.order == "paired":
        trials.sort(key=lambda step: step.position)
    return (
        steps["demographics"]
        + steps["rate"]
        + steps["context"]
        + trials
        + steps["survey"]
        + steps["questions"]
    )


def situation_questions(protocol: Protocol) -> tuple[Question, ...]:
    return tuple(
        Question(
            name=SITUATION_PREFIX + factor.name,
            prompt=factor.label,
            choices=tuple(condition.label for condition in factor.conditions),
        )
        for factor in protocol.factors
    )
