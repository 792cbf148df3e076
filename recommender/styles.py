"""The explanation styles that a study can ask for. It imports nothing heavy, so any page may use it."""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points

LANGUAGES = {"en": "English", "fr": "French"}

BUILT_IN = {
    "Avg": "The item's average rating",
    "Per": "The share of its raters who liked it",
    "Simu": "Its average among people who rate like the participant",
    "Simi": "Its likeness to an item that the participant rated",
    "Content": "Its director or an actor, or else another of its attributes",
    "Context-aware": "The situation that it is recommended for",
    "None": "A control that gives no reason",
    "Hybrid": "Content and the situation together",
    "template": "Your own sentence, with placeholders for the evidence",
    "texts": "Your own text for each item",
}

COLUMN = "item:"
PLACEHOLDERS = {
    "this": "The study's words for the item, such as “this film”",
    "situation": "The participant's situation, worded to follow “when”",
    "average": "The item's average rating, on the data's scale",
    "raters": "How many people rated it",
    "liked_percent": "The percentage of them who liked it, without the % sign",
    "liked_rating": "The lowest rating that counts as liking it",
    "top_rating": "The top of the data's scale",
    "neighbours_average": "Its average rating among people who rate like the participant",
    "neighbours": "How many of those people rated it",
    "predicted": "The rating predicted for the participant, on the data's scale",
    "similar_title": "The title of a similar item that the participant rated, and may have disliked",
    "liked_title": "The title of a similar item that the participant liked",
    f"{COLUMN}COLUMN": "The item's value in that column of the items table, as in {item:genres}",
}

MAX_STYLES = 20
MAX_TRIALS = 60
MAX_NAME = 40
MAX_SENTENCE = 2000
MAX_TEXTS = 100_000

# A doubled sign stands for itself, and so does a dollar that no letter follows, as in "$5".
TOKEN = re.compile(r"(?P<doubled>\{\{|\}\}|\$\$)|\$?\{(?P<braced>[^{}]*)\}|\$(?P<bare>[^\W\d]\w*)|[{}]")


@dataclass(frozen=True)
class StyleSpec:
    """Reports call a style by its `name`. `kind` is a key of `style_kinds()`, and blank means the name.

    `template` is for the kind "template". `texts`, for the kind "texts", has a sentence for each item id.
    """

    name: str
    kind: str = ""
    template: str = ""
    texts: dict[str, str] = field(default_factory=dict)


def kind_of(spec: StyleSpec) -> str:
    return spec.kind or spec.name


@cache
def installed_styles() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="recwhy.styles") if point.name not in BUILT_IN}


def style_kinds() -> dict[str, str]:
    """A line on each kind. Other packages' styles are not loaded for this, because they may be heavy."""
    return BUILT_IN | {name: f"Installed from {point.module}" for name, point in installed_styles().items()}


def split_template(template: str) -> list[str]:
    """Text and placeholders' names in turn, starting and ending with text."""
    parts, end = [""], 0
    for token in TOKEN.finditer(template):
        parts[-1] += template[end : token.start()]
        end = token.end()
        if token["doubled"]:
            parts[-1] += token[0][0]
        elif token.lastgroup:
            parts += [token[token.lastgroup].strip(), ""]
        else:
            raise ValueError(f"The template has an unmatched “{token[0]}”. To show a brace, type it twice.")
    parts[-1] += template[end:]
    return parts


def check_style(spec: StyleSpec) -> None:
    """Raise `ValueError` for whatever is wrong regardless of the data."""
    kind = kind_of(spec)
    if not spec.name.strip() or len(spec.name) > MAX_NAME:
        raise ValueError(f"A style needs a name of 1 to {MAX_NAME} characters.")
    if kind not in style_kinds():
        raise ValueError(f"There is no kind of style “{kind}”. The kinds are: {', '.join(style_kinds())}.")
    for own, content in (("template", spec.template), ("texts", spec.texts)):
        if content and kind != own:
            raise ValueError(f"The style “{spec.name}” would ignore its {own}: its kind is not “{own}”.")
    if kind == "template":
        _check_template(spec.template)
    if kind == "texts":
        _check_texts(spec.texts)


def _check_template(template: str) -> None:
    _check_sentence("The template", template)
    for name in split_template(template)[1::2]:
        if name.removeprefix(COLUMN).strip().casefold() == "title":
            raise ValueError("A template may not show the item's title: people rate the explanation alone.")
        if name not in PLACEHOLDERS and not name.startswith(COLUMN):
            known = ", ".join(f"{{{known}}}" for known in PLACEHOLDERS)
            raise ValueError(f"The template has an unknown placeholder, “{name}”. It may use: {known}.")


def _check_texts(texts: dict[str, str]) -> None:
    if not 1 <= len(texts) <= MAX_TEXTS:
        raise ValueError(f"The table of texts has {len(texts):,} rows, and must have 1 to {MAX_TEXTS:,}.")
    for item, text in texts.items():
        _check_sentence(f"The text for item “{item}”", text)


def _check_sentence(subject: str, text: str) -> None:
    if not text.strip():
        raise ValueError(f"{subject} is empty.")
    if len(text) > MAX_SENTENCE:
        raise ValueError(f"{subject} has {len(text):,} characters, and the limit is {MAX_SENTENCE:,}.")
    if "\0" in text:
        raise ValueError(f"{subject} holds a NUL character.")
