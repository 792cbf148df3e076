"""What a study asks and how it words it."""

from collections.abc import Mapping
from pathlib import Path
from string import Template

import msgspec

from recommender.settings import Settings

Situation = Mapping[str, str]


class Condition(msgspec.Struct, frozen=True):
    name: str  # as the data set spells it
    label: str
    phrase: str
    icon: str


class Factor(msgspec.Struct, frozen=True):
    name: str
    label: str
    conditions: tuple[Condition, ...]

    def condition_in(self, situation: Situation) -> Condition:
        return next(condition for condition in self.conditions if condition.name == situation[self.name])


class Question(msgspec.Struct, frozen=True):
    """A single choice. A point of a `scale` is stored as its number, one of `choices` as its text."""

    name: str
    prompt: str
    scale: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    optional: bool = False

    def options(self) -> list[tuple[int | str, str]]:
        return [*enumerate(self.scale, start=1), *zip(self.choices, self.choices, strict=True)]


class Protocol(msgspec.Struct, frozen=True):
    title: str
    noun: str
    ratings_asked: int
    styles: tuple[str, ...]
    factors: tuple[Factor, ...]
    situation_phrase: str
    introduction: str
    outline: tuple[str, ...]
    consent: tuple[str, ...]
    debrief: tuple[str, ...]
    demographics: tuple[Question, ...]
    rating: Question
    seen: Question
    aims: tuple[Question, ...]
    recommender: Settings = msgspec.field(default_factory=Settings)


def paper_protocol() -> Protocol:
    return msgspec.toml.decode(Path(__file__).with_name("paper.toml").read_bytes(), type=Protocol)


def condition_names(protocol: Protocol) -> dict[str, list[str]]:
    return {factor.name: [condition.name for condition in factor.conditions] for factor in protocol.factors}


def situation_in_words(protocol: Protocol, situation: Situation) -> str:
    phrases = {factor.name: factor.condition_in(situation).phrase for factor in protocol.factors}
    return Template(protocol.situation_phrase).substitute(phrases)
