"""Forms for the parts that every protocol has."""

import dataclasses
from typing import Any

from django import forms

from analysis.settings import AIMS
from questionnaire.dashboard.design.fields import Fields, LinesField, PartForm, TextField
from recommender.scorers import scorer_names
from recommender.settings import Settings
from recommender.styles import LANGUAGES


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
