"""The pages that a participant answers, in order. The next follows from how many they have answered."""

from dataclasses import dataclass

from questionnaire.study.protocol import Protocol, Question


@dataclass(frozen=True)
class Step:
    kind: str
    position: int  # among the steps of its kind, from 1
    questions: tuple[Question, ...]

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.position}"


def steps_of(protocol: Protocol) -> list[Step]:
    trials = range(1, len(protocol.styles) + 1)
    steps = [Step("demographics", 1, protocol.demographics)]
    steps += [Step("rate", position, (protocol.rating,)) for position in range(1, protocol.ratings_asked + 1)]
    steps.append(Step("context", 1, ()))
    for position in trials:
        steps.append(Step("explanation", position, (protocol.rating,)))
        steps.append(Step("details", position, (protocol.rating, protocol.seen)))
    return steps + [Step("survey", position, protocol.aims) for position in trials]
