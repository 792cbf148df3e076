"""A form for each part of a protocol. Each takes that part's fields as `initial`, and gives them back."""

import dataclasses
import re
from typing import Any, get_args

from django import forms
from django.utils.text import slugify

from analysis.settings import AIMS
from questionnaire.study.protocol.schema import Icon
from questionnaire.study.protocol.wording import GRAMMAR
from recommender.scorers import scorer_names
from recommender.settings import Settings
from recommender.styles import LANGUAGES, style_kinds

Fields = dict[str, Any]


class TextField(forms.CharField):
    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LinesField(TextField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class PartForm(forms.Form):
    def heading(self) -> str:
        """What its row is called, in a list."""
        return str(self.initial.get("label") or self.initial.get("prompt") or self.initial.get("name") or "")

    def to_fields(self) -> Fields:
        return {name: value for name, value in self.cleaned_data.items() if name not in ("ORDER", "DELETE")}


class BasicsForm(PartForm):
    title = forms.CharField(help_text="Participants see it.")
    dataset = forms.ChoiceField(label="Data set")
    language = forms.ChoiceField(choices=list(LANGUAGES.items()))
    ratings_asked = forms.IntegerField(label="Items to rate first", min_value=1, max_value=60)
    trials_per_style = forms.IntegerField(label="Trials for each style", min_value=1, max_value=10)
    order = forms.ChoiceField(
        choices=[
            ("paired", "Paired: r, then r′, for each item"),
            ("blocked", "Blocked: every r, then every r′"),
        ]
    )
    situation = forms.ChoiceField(
        label="Target situation",
        choices=[("random", "Random, to be imagined"), ("real", "The participant’s real one")],
    )


class WordsForm(PartForm):
    noun = forms.CharField(label="One item", help_text="Such as “restaurant”.")
    nouns = forms.CharField(label="Several", help_text="Such as “restaurants”.")
    this = forms.CharField(label="This one", help_text="Such as “this restaurant” or “cette chanson”.")


class TextsForm(PartForm):
    consent = TextField(16, help_text="The first page. Declining stores nothing.")
    instructions = TextField(8, help_text="Shown before the recommendations.")
    debrief = TextField(10, help_text="The last page.")


class RecommenderForm(PartForm):
    method = forms.ChoiceField(label="Recommender", choices=lambda: list(scorer_names().items()))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        kinds: dict[Any, Any] = {int: forms.IntegerField, float: forms.FloatField, str: forms.CharField}
        for setting in dataclasses.fields(Settings)[1:]:
            methods = setting.metadata["methods"]
            if not methods or self.initial["method"] in methods:
                self.fields[setting.name] = kinds[setting.type](help_text=setting.metadata["help"])


class WeightsForm(PartForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields.update({aim: forms.FloatField(min_value=0, initial=0) for aim in AIMS})


class ExclusionForm(PartForm):
    failed_checks = forms.IntegerField(
        label="Failed attention checks", min_value=0, help_text="Exclude at this many. 0 turns it off."
    )
    faster_than_minutes = forms.FloatField(
        label="Speeding, in minutes",
        min_value=0,
        help_text="Exclude anyone who finishes sooner. 0 turns it off.",
    )
    straight_lining = forms.BooleanField(
        label="Straight-lining",
        required=False,
        help_text="Exclude anyone who gives one answer throughout the survey.",
    )


class FactorForm(PartForm):
    label = forms.CharField(help_text="Such as “Weather”.")
    name = forms.CharField(required=False, help_text="Its column in the data set, if it has one.")
    conditions = LinesField(
        5,
        help_text=(
            "One a line, as: value in the data | label | words that follow “when” | icon. Only the first is "
            f"needed. The icons are {', '.join(get_args(Icon))}."
        ),
    )

    def __init__(self, *args: Any, language: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self.language = language
        if self.initial:
            lines = [
                " | ".join(part.replace("|", r"\|") for part in condition.values())
                for condition in self.initial["conditions"]
            ]
            self.initial = {**self.initial, "conditions": lines}

    def clean_conditions(self) -> list[Fields]:
        conditions = []
        for line in self.cleaned_data["conditions"]:
            parts = [part.strip().replace(r"\|", "|") for part in re.split(r"(?<!\\)\|", line)]
            if len(parts) > 4:
                raise forms.ValidationError(f"“{line}” has more than four parts.")
            name, label, phrase, icon = parts + [""] * (4 - len(parts))
            usual = GRAMMAR[self.language].condition.format(
                self.cleaned_data.get("label", "").lower(), label or name
            )
            conditions.append(
                {"name": name, "label": label or name, "phrase": phrase or usual, "icon": icon or "dot"}
            )
        return conditions

    def to_fields(self) -> Fields:
        return super().to_fields() | {
            "name": self.cleaned_data["name"] or name_from(self.cleaned_data["label"])
        }


def name_from(text: str) -> str:
    name = "_".join(slugify(text).replace("-", " ").split()[:5])[:40]
    return name if name[:1].isalpha() else f"q_{name}"


class ScaleForm(PartForm):
    prompt = forms.CharField(label="Question")
    scale = LinesField(5, label="Labels", help_text="Five, one a line, from lowest to highest.")

    def heading(self) -> str:
        return str(self.initial["name"]).capitalize()

    def to_fields(self) -> Fields:
        return {"name": self.initial["name"]} | super().to_fields()


class SeenForm(PartForm):
    prompt = forms.CharField(label="Question")
    choices = LinesField(2, label="Answers", help_text="One a line.")


class QuestionForm(PartForm):
    prompt = forms.CharField(label="Question")
    kind = forms.ChoiceField(
        initial="scale",
        choices=[("scale", "Likert scale"), ("choices", "One of several"), ("text", "Free text")],
    )
    answers = LinesField(5, required=False, help_text="One a line. A scale goes from lowest to highest.")
    name = forms.CharField(
        label="Column in exports", required=False, help_text="Left empty, it follows the question."
    )
    optional = forms.BooleanField(label="May be skipped", required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.initial:
            kind = next((kind for kind in ("scale", "choices") if self.initial.get(kind)), "text")
            self.initial = {**self.initial, "kind": kind, "answers": self.initial.get(kind, [])}

    def clean(self) -> Fields:
        given = self.cleaned_data
        if "kind" in given and "answers" in given and (given["kind"] == "text") == bool(given["answers"]):
            self.add_error("answers", "Free text has none." if given["answers"] else "List the answers.")
        return given

    def to_fields(self) -> Fields:
        fields = super().to_fields()
        kind, answers = fields.pop("kind"), fields.pop("answers")
        return fields | ({kind: answers} if answers else {})


class DemographicForm(QuestionForm):
    screens_out = LinesField(
        2, required=False, help_text="Answers that end the study for this person, one a line."
    )


class CheckForm(QuestionForm):
    optional = None  # type: ignore[assignment]
    expected = forms.CharField(label="The right answer")
    page = forms.ChoiceField(
        label="On a page of",
        initial="survey",
        choices=[
            ("demographics", "The demographics"),
            ("rate", "The first ratings"),
            ("details", "The recommendations’ details"),
            ("survey", "The survey"),
            ("questions", "The extra questions"),
        ],
    )
    position = forms.IntegerField(label="Which of those pages", initial=1, min_value=1)


class StyleForm(PartForm):
    name = forms.CharField(help_text="Reports call it this. Participants never see it.")
    kind = forms.ChoiceField(
        initial="template",
        choices=lambda: [(kind, f"{kind}: {what}") for kind, what in style_kinds().items()],
    )
    template = TextField(2, required=False, help_text="Placeholders are listed below.")
    texts = forms.FileField(
        label="Table of texts",
        required=False,
        help_text="CSV or Excel, with the columns item and text.",
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.kept_texts = self.initial.get("texts", {})
        if self.initial:
            self.initial = {
                **self.initial,
                "kind": self.initial["kind"] or self.initial["name"],
                "texts": None,
            }
        if self.kept_texts:
            self.fields[
                "texts"
            ].help_text = f"It has {len(self.kept_texts):,} texts. A new file replaces them."

    def heading(self) -> str:
        return (
            f"{self.initial['name']}: {self.initial['template'] or style_kinds().get(self.initial['kind'])}"
        )

    def clean_texts(self) -> dict[str, str]:
        from questionnaire.study.style_texts import read_texts  # loads pandas

        upload = self.cleaned_data["texts"]
        try:
            return read_texts(upload.file, upload.name) if upload else self.kept_texts
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def to_fields(self) -> Fields:
        fields = super().to_fields()
        kind = fields["kind"]
        # What its former kind stored goes. What was just typed stays, for the rules to call it unused.
        unused: Fields = {
            own: empty
            for own, empty in (("template", ""), ("texts", {}))
            if own != kind and own not in self.changed_data
        }
        return fields | unused | {"kind": "" if kind == fields["name"] else kind}
