"""Content: someone who made the item, or else another of its attributes."""

import numpy as np

from recommender.attributes import is_label, meaning, spoken, values_in
from recommender.explanations.claims import Claim, Explanation, once_a_case
from recommender.explanations.facts import Case, Facts
from recommender.explanations.text import words

ROLES = {
    "director": "director",
    "réalisateur": "director",
    "cast": "actor",
    "actor": "actor",
    "acteur": "actor",
}
LEAD_ACTORS = 3
# Initials and particles such as "de" give nothing away.
SHORTEST_TELLING_WORD = 3
# "This restaurant's parking is no" explains nothing.
YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "oui", "non", "none", "0", "1"}


@once_a_case
def content_claims(facts: Facts, case: Case) -> list[Claim]:
    liked = case.items[case.values >= facts.settings.liked_rating].tolist()
    roles = {name: role for key, role in ROLES.items() for name in facts.columns if meaning(name) == key}
    liked_people = {item: _credits(facts, roles, item) for item in liked}
    attributes = _by_interest(facts, [name for name in facts.attributes.weights if name not in roles])

    def liked_with(person: str) -> list[str]:
        return [facts.item_ids[item] for item, people in liked_people.items() if person in people]

    def name_person(item: int) -> Explanation | None:
        credits = _credits(facts, roles, item)
        people = [p for p in credits if _is_safe(p, facts.titles[item]) and words(p) not in facts.title_words]
        if not people:
            return None
        # On a tie the first credit wins: the director, or failing that the first-billed actor.
        person = max(people, key=lambda person: len(liked_with(person)))
        return Explanation(
            case.wording.say(credits[person], value=person),
            {"person": person, "role": credits[person], "liked_with_person": liked_with(person)},
        )

    def liked_sharing(column: str, value: str) -> list[str]:
        return [facts.item_ids[item] for item in liked if value in values_in(facts.columns[column][item])]

    def name_attribute(item: int) -> Explanation | None:
        for column in attributes:
            listed = values_in(facts.columns[column][item])
            values = [v for v in listed if v.casefold() not in YES_OR_NO and _is_safe(v, facts.titles[item])]
            if values:
                value = max(values, key=lambda value: len(liked_sharing(column, value)))
                is_number = column in facts.attributes.numeric and "-" not in value[1:]
                sentence = case.wording.say(
                    _sentence_for(column, len(listed), is_number),
                    name=case.wording.column(spoken(column)),
                    value=case.wording.number(value) if is_number else value,
                )
                evidence = {"attribute": column, "value": value}
                return Explanation(sentence, evidence | {"liked_with_value": liked_sharing(column, value)})
        return None

    has_person, has_attribute = (
        np.any([facts.for_all(False), *(facts.filled[name] for name in names)], axis=0)
        for names in (roles, attributes)
    )
    if not has_person.any():
        return [Claim(np.asarray(has_attribute), name_attribute)]
    return [
        Claim(np.asarray(has_person), name_person),
        Claim(np.asarray(has_attribute), name_attribute, "no_person"),
    ]


def _credits(facts: Facts, roles: dict[str, str], item: int) -> dict[str, str]:
    """The item's directors, then its lead actors, each with their role."""
    credits: dict[str, str] = {}
    for column, role in roles.items():
        people = values_in(facts.columns[column][item])
        for person in people[:LEAD_ACTORS] if role == "actor" else people:
            credits.setdefault(person, "co-director" if role == "director" and len(people) > 1 else role)
    return credits


def _by_interest(facts: Facts, columns: list[str]) -> list[str]:
    """The main attribute, then other categories, then numbers. Ties keep the table's order."""
    return sorted(
        columns, key=lambda name: (name in facts.attributes.numeric, -facts.attributes.weights[name])
    )


def _is_safe(value: str, title: str) -> bool:
    """Whether a value is fit to show, and shares no telling word with the title."""
    ours, theirs = set(words(value)), set(words(title))
    shared = ours & theirs
    telling = any(len(word) >= SHORTEST_TELLING_WORD for word in shared) or (
        shared and shared in (ours, theirs)
    )
    return is_label(value) and not telling


def _sentence_for(column: str, values: int, is_number: bool) -> str:
    name = spoken(column)
    if name == meaning(column) or name.endswith(("ss", "us", "pays")):
        return "one_of_singular" if values > 1 else "attribute"
    return "plural" if is_number else "one_of_plural"
