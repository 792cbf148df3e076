"""A protocol's fields, with the limits of each. docs/protocol.md describes them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from analysis.settings import WEIGHT_PRESETS
from recommender.settings import Settings
from recommender.styles import MAX_STYLES, StyleSpec

Situation = Mapping[str, str]

NAME_PATTERN = r"^[a-z][a-z0-9_]{0,63}\Z"
Name = Annotated[str, Meta(pattern=NAME_PATTERN)]
Label = Annotated[str, Meta(min_length=1, max_length=200)]
Labels = Annotated[tuple[Label, ...], Meta(max_length=30)]
Markdown = Annotated[str, Meta(min_length=1, max_length=50_000)]
Page = Literal["demographics", "rate", "details", "survey", "questions"]
Icon = Literal[
    "dot", "heart", "thermometer", "smile", "calm", "frown", "house", "buildings", "people", "person",
    "sun", "rain", "storm", "snow", "cloud", "clock", "calendar", "book",
]  # fmt: skip


class Condition(Struct, frozen=True):
    name: Label  # as the data set spells it
    label: Label
    phrase: Label  # follows "when"
    icon: Icon = "dot"


class Factor(Struct, frozen=True):
    name: Name
    label: Label
    conditions: Annotated[tuple[Condition, ...], Meta(min_length=2, max_length=20)]

    def condition_in(self, situation: Situation) -> Condition:
        return next(condition for condition in self.conditions if condition.name == situation[self.name])


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A point of a `scale` is stored as its number, one of `choices` as its text. With neither, free text."""

    name: Name
    prompt: Annotated[str, Meta(min_length=1, max_length=2000)]
    scale: Labels = ()
    choices: Labels = ()
    optional: bool = False
    screens_out: Labels = ()

    def options(self) -> list[tuple[int | str, str]]:
        return [*enumerate(self.scale, start=1), *zip(self.choices, self.choices, strict=True)]

    def label_of(self, value: int | str | None) -> str | None:
        return next((label for option, label in self.options() if option == value), None)


class Check(Question, frozen=True, kw_only=True):
    """An attention check, which comes last on the `position`th page of its kind."""

    expected: Label
    page: Page
    position: Annotated[int, Meta(ge=1)]


class Exclusion(Struct, frozen=True):
    """Rules for leaving out someone who finished. Zero turns one off."""

    failed_checks: Annotated[int, Meta(ge=0)] = 0
    faster_than_minutes: Annotated[float, Meta(ge=0, le=600)] = 0.0
    straight_lining: bool = False


class Words(Struct, frozen=True):
    """What the study calls its items."""

    noun: Label  # "film"
    nouns: Label  # "films"
    this: Label  # "this film"


Questions = Annotated[tuple[Question, ...], Meta(max_length=50)]


class Protocol(Struct, frozen=True, kw_only=True):
    title: Label
    language: Literal["en", "fr"] = "en"
    dataset: Label
    dataset_sha256: str = ""
    ratings_asked: Annotated[int, Meta(ge=1, le=60)] = 12
    trials_per_style: Annotated[int, Meta(ge=1, le=10)] = 1
    order: Literal["paired", "blocked"] = "paired"
    situation: Literal["random", "real"] = "random"
    consent: Markdown
    instructions: Markdown
    debrief: Markdown
    words: Words
    styles: Annotated[tuple[StyleSpec, ...], Meta(min_length=1, max_length=MAX_STYLES)]
    factors: Annotated[tuple[Factor, ...], Meta(max_length=8)] = ()
    demographics: Questions = ()
    rating: Question
    seen: Question
    aims: tuple[Question, ...]
    questions: Questions = ()
    checks: Annotated[tuple[Check, ...], Meta(max_length=20)] = ()
    exclusion: Exclusion = Exclusion()
    weights: dict[str, float] = field(default_factory=WEIGHT_PRESETS["equal"].copy)
    recommender: Settings = field(default_factory=Settings)

    @property
    def trials(self) -> int:
        return len(self.styles) * self.trials_per_style

    def condition_names(self) -> dict[str, list[str]]:
        return {factor.name: [condition.name for condition in factor.conditions] for factor in self.factors}

    def pages(self) -> dict[str, int]:
        """How many pages there are of each kind that can carry an attention check."""
        return {
            "demographics": int(bool(self.demographics)),
            "rate": self.ratings_asked,
            "details": self.trials,
            "survey": len(self.styles),
            "questions": int(bool(self.questions)),
        }
