"""The protocol that a new study starts from: the paper's, fitted to a data set."""

import tomllib
from pathlib import Path
from typing import Any

import msgspec

from questionnaire.models import Dataset
from questionnaire.study.protocol.files import checked_protocol
from questionnaire.study.protocol.schema import Protocol
from questionnaire.study.protocol.wording import GRAMMAR, filled_in
from questionnaire.study.summaries import decode_summary

# Icons for the factors that data sets often have, by a word in the factor's name.
ICONS = {
    "time": "clock",
    "day": "calendar",
    "season": "calendar",
    "semester": "calendar",
    "location": "buildings",
    "companion": "people",
    "social": "people",
    "class": "book",
}


def preset_fields(language: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("presets") / f"{language}.toml").read_text("utf-8"))


def paper_protocol(dataset: Dataset, language: str = "en") -> Protocol:
    """The paper's study as it is, with its four factors and its recommender."""
    return titled(preset_fields(language) | {"dataset": dataset.name})


def fitted_protocol(dataset: Dataset, language: str) -> Protocol:
    """The paper's design with the data's own noun and factors, and the styles that it can carry."""
    fields: dict[str, Any] = preset_fields(language)
    fields |= {"dataset": dataset.name, "recommender": {}}
    noun, otherwise = fields["words"]["noun"], fields["otherwise"]
    factors = [
        factor_fields(name, conditions, fields) for name, conditions in dataset.factors if conditions[1:]
    ]
    if dataset.noun == noun:
        factors = factors or fields["factors"]
    else:
        fields["words"] = {key: words.replace(noun, dataset.noun) for key, words in fields["words"].items()}
        fields["demographics"] = [each for each in fields["demographics"] if each["name"] != "watching"]
        fields["seen"]["prompt"] = otherwise["seen"]
    fields["factors"] = factors
    fields["ratings_asked"] = max([fields["ratings_asked"], *(len(each["conditions"]) for each in factors)])
    unsupported = [kind for kind, reason in decode_summary(dataset.summary).styles if reason]
    # Context-aware asks nothing of the data, and something of the protocol.
    left_out = {*unsupported} - {"Context-aware"} if factors else {*unsupported, "Context-aware"}
    fields["styles"] = [style for style in fields["styles"] if style["name"] not in left_out] or [
        {"name": "None"}
    ]
    return with_fitting_prompt(titled(fields))


def with_fitting_prompt(protocol: Protocol) -> Protocol:
    """Unless it was reworded, the rating's question speaks of a situation only if there is one."""
    preset = preset_fields(protocol.language)
    plain, situated = preset["otherwise"]["rating"], preset["rating"]["prompt"]
    if protocol.rating.prompt not in (plain, situated):
        return protocol
    rating = msgspec.structs.replace(protocol.rating, prompt=situated if protocol.factors else plain)
    return msgspec.structs.replace(protocol, rating=rating)


def factor_fields(name: str, conditions: list[str], preset: dict[str, Any]) -> dict[str, Any]:
    for known in preset["factors"]:
        worded = [condition for condition in known["conditions"] if condition["name"] in conditions]
        if known["name"] == name and len(worded) == len(conditions):
            return {**known, "conditions": worded}
    words, phrase = name.replace("_", " "), GRAMMAR[preset["language"]].condition
    icon = next((icon for word, icon in ICONS.items() if word in name), "dot")
    return {
        "name": name,
        "label": words.capitalize(),
        "conditions": [
            {"name": each, "label": each, "phrase": phrase.format(words, each), "icon": icon}
            for each in conditions
        ],
    }


def titled(fields: dict[str, Any]) -> Protocol:
    protocol = checked_protocol({name: value for name, value in fields.items() if name != "otherwise"})
    return msgspec.structs.replace(protocol, title=filled_in(protocol.title, protocol))
