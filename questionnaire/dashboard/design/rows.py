"""Forms for the rows that a researcher adds and removes: factors, questions, checks and styles."""

import re
from typing import Any, get_args

from django import forms
from django.utils.text import slugify

from questionnaire.dashboard.design.fields import Fields, LinesField, PartForm, TextField
from questionnaire.study.protocol.schema import Icon
from questionnaire.study.protocol.wording import GRAMMAR
from recommender.styles import style_kinds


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
