"""Choosing files, and then saying what their columns hold."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from questionnaire.models import Dataset
from questionnaire.models.datasets import LONGEST_NOUN
from questionnaire.study.summaries import Choices, Preview

ROLES = {"user": "Who rated", "item": "What they rated", "rating": "The rating"}


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, file) for file in data or [None]]


class FilesForm(forms.Form):
    ratings = FilesField(
        widget=SeveralFiles,
        help_text="A CSV or Excel table, a zip, or all the files of a data set together. Images go in a zip.",
    )
    items = forms.FileField(
        label="Items (optional)",
        required=False,
        help_text="Titles and attributes, unless they are among the files above as items.csv or movies.csv.",
    )


class ImportForm(forms.Form):
    name = forms.SlugField(max_length=50, help_text="Letters, digits, - and _.")
    noun = forms.CharField(
        label="One item is called",
        max_length=LONGEST_NOUN,
        required=False,
        help_text="Such as restaurant or song.",
    )
    credit = forms.CharField(
        max_length=1000, required=False, help_text="A sentence for the debrief and the methods paragraph."
    )

    def __init__(self, sent: QueryDict | None, preview: Preview, words: Mapping[str, str]) -> None:
        super().__init__(sent, initial=msgspec.structs.asdict(preview.choices) | dict(words))
        self.will_store = sent is not None and "store" in sent
        columns = [("", "Choose a column"), *((column, column) for column in preview.columns)]
        for role, label in ROLES.items():
            self.fields[role] = forms.ChoiceField(label=label, choices=columns)
        if preview.possible_context:
            self.fields["context"] = forms.MultipleChoiceField(
                choices=[(column, column) for column in preview.possible_context],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    def roles(self) -> list[forms.BoundField]:
        return [self[role] for role in ROLES]

    def words(self) -> list[forms.BoundField]:
        return [self[name] for name in self.declared_fields]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.will_store and Dataset.objects.filter(name=name).exists():
            raise forms.ValidationError("Another data set has this name.")
        return name

    def job_arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        roles = {role: given[role] for role in ROLES}
        context = given.get("context")
        choices = Choices(
            **roles, context=context and [name for name in context if name not in roles.values()]
        )
        words = {name: given[name] for name in self.declared_fields}
        return {"choices": msgspec.to_builtins(choices), "store": self.will_store, **words}
