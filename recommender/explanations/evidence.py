"""The evidence about one item, by the names of the placeholders. Templates and plug-ins both read it."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from recommender.attributes import spoken, values_in
from recommender.datasets import DatasetError
from recommender.explanations.claims import Claim, Claims, Explanation, strongest
from recommender.explanations.crowd import average_claims, percentage_claims
from recommender.explanations.facts import Case, Facts
from recommender.explanations.neighbours import neighbour_claims
from recommender.explanations.similar import similarity_claims
from recommender.explanations.text import capitalised
from recommender.styles import COLUMN, split_template

MEANS = ("average", "neighbours_average", "predicted")
SENTENCE_START = re.compile(r"^\s*$|[.!?]\s+$")
parts_of = lru_cache(split_template)


class Source(NamedTuple):
    """A `key` of a built-in style's evidence, and the fallbacks under which it keeps its meaning."""

    style: Claims
    key: str
    fallbacks: tuple[str, ...]

    def claims(self, facts: Facts, case: Case) -> list[Claim]:
        return [claim for claim in self.style(facts, case) if claim.fallback in (None, *self.fallbacks)]

    def read(self, facts: Facts, case: Case, item: int) -> tuple[Any, str | None]:
        """The value, or None, and the fallback that it took."""
        claim = strongest(self.claims(facts, case), item)
        if claim is None or (said := claim.explain(item)) is None:
            return None, None
        value = said.evidence[self.key]
        return facts.titles[facts.item_numbers[value]] if self.key == "similar_to" else value, claim.fallback


SOURCES = {
    "average": Source(average_claims, "mean", ("few_ratings",)),
    "raters": Source(average_claims, "raters", ("few_ratings",)),
    "liked_percent": Source(percentage_claims, "percent", ("few_ratings",)),
    "neighbours_average": Source(neighbour_claims, "mean", ("loose_neighbours",)),
    "neighbours": Source(neighbour_claims, "raters", ("loose_neighbours",)),
    "similar_title": Source(similarity_claims, "similar_to", ("similar_to_unliked", "similar_by_ratings")),
    "liked_title": Source(similarity_claims, "similar_to", ()),
}


def column_for(facts: Facts, placeholder: str) -> str:
    """The column that `item:NAME` means, in any case."""
    name = placeholder.removeprefix(COLUMN)
    if name in facts.columns:
        return name
    for column in facts.columns:
        if spoken(column) == spoken(name):
            return column
    known = ", ".join(facts.columns) or "none"
    raise DatasetError(f"The items have no column “{name}” that a sentence may show. They have: {known}.")


class Evidence:
    """`evidence[name]` is a placeholder's value, or None where it is missing or too thin to show."""

    def __init__(self, facts: Facts, case: Case, item: int) -> None:
        self.item = facts.item_ids[item]
        self.language = case.wording.language
        self._facts, self._case, self._number = facts, case, item
        self._read: dict[str, Any] = {}
        self._fallbacks: set[str] = set()

    @property
    def ratings(self) -> list[float]:
        """One from each person who rated the item, on the data's scale."""
        return list(self._facts.opinions_of(self._number)[1].tolist())

    @property
    def history(self) -> dict[str, int]:
        """The participant's ratings from 1 to 5, by item id."""
        rated = zip(self._case.items, self._case.values, strict=True)
        return {self._facts.item_ids[item]: int(value) for item, value in rated}

    def __getitem__(self, name: str) -> Any:
        if name not in self._read:
            self._read[name] = self._look_up(name)
        return self._read[name]

    def say(self, template: str) -> str | None:
        """The template filled in, with numbers in the study's language, or None if a value is missing."""
        parts = parts_of(template)
        sentence = parts[0]
        for name, after in zip(parts[1::2], parts[2::2], strict=True):
            if self[name] is None:
                return None
            text = self._written(name)
            starts = name in ("this", "situation") and SENTENCE_START.search(sentence)
            sentence += (capitalised(text) if starts else text) + after
        return sentence

    def behind(self, sentence: str | None) -> Explanation | None:
        """The sentence, with whatever was read for it as its evidence."""
        if sentence is None or not sentence.strip():
            return None
        read = {name: value for name, value in self._read.items() if name != "this"}
        return Explanation(sentence.strip(), read, tuple(sorted(self._fallbacks)))

    def _look_up(self, name: str) -> Any:
        facts, case, item = self._facts, self._case, self._number
        if name.startswith(COLUMN):
            return ", ".join(values_in(facts.columns[column_for(facts, name)][item])) or None
        if name not in SOURCES:
            return {
                "this": case.wording.this,
                "situation": case.wording.situation or None,
                "predicted": float(case.predicted[item]),
                "liked_rating": facts.liked_rating,
                "top_rating": facts.scale.highest,
            }[name]
        if (name, item) not in case.memo:
            case.memo[name, item] = SOURCES[name].read(facts, case, item)
        value, fallback = case.memo[name, item]
        if fallback:
            self._fallbacks.add(fallback)
        return value

    def _written(self, name: str) -> str:
        value, wording = self[name], self._case.wording
        if not isinstance(value, str):
            return wording.mean(value) if name in MEANS else wording.point(value)
        return (
            wording.number(value) if name.startswith(COLUMN) and re.fullmatch(r"\d+\.\d+", value) else value
        )
