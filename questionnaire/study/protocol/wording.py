"""Filling a protocol's texts in with its own nouns and numbers."""

from collections.abc import Sequence
from itertools import groupby
from string import Template
from typing import NamedTuple

import msgspec

from questionnaire.study.protocol.schema import Protocol, Situation


class Grammar(NamedTuple):
    subject: str  # the start that neighbouring phrases need to say only once
    conjunction: str
    condition: str  # the phrase for a factor and a condition that nobody has worded


GRAMMAR = {
    "en": Grammar("you are ", "and", "the {} is {}"),
    "fr": Grammar("vous êtes ", "et", "le facteur {} vaut {}"),
}


# A guess at how long people take, for the consent page.
SECONDS_TO_START = 60
SECONDS_FOR_EACH = {"ratings": 15, "trials": 25, "styles": 35}


def filled_in(text: str, protocol: Protocol) -> str:
    counts = {"ratings": protocol.ratings_asked, "trials": protocol.trials, "styles": len(protocol.styles)}
    seconds = SECONDS_TO_START + sum(SECONDS_FOR_EACH[name] * count for name, count in counts.items())
    counts["minutes"] = max(2, round(seconds / 60))
    return Template(text).safe_substitute(msgspec.structs.asdict(protocol.words) | counts)


def situation_in_words(protocol: Protocol, situation: Situation) -> str:
    """Such as "you are healthy, in a good mood and at home, and it is sunny"."""
    subject, conjunction, _ = GRAMMAR[protocol.language]
    phrases = [factor.condition_in(situation).phrase for factor in protocol.factors]
    clauses: list[str] = []
    for about_them, run in groupby(phrases, key=lambda phrase: phrase.startswith(subject)):
        if about_them:
            clauses.append(
                subject + listed([phrase.removeprefix(subject) for phrase in run], f" {conjunction} ")
            )
        else:
            clauses += run
    has_inner_list = len(clauses) < len(phrases)
    return listed(clauses, f"{',' * has_inner_list} {conjunction} ")


def listed(parts: Sequence[str], last_separator: str) -> str:
    return last_separator.join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
