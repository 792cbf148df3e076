from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from analysis.settings import AIMS, OPERATORS, WEIGHT_PRESETS, Settings

PRESET_LABELS = {"equal": "Equal, as in the paper", "provider": "A provider’s view", "user": "A user’s view"}


class WeightsForm(forms.Form):
    """The fuzzy evaluation's weights and operator. A preset's button replaces the typed weights."""

    operator = forms.ChoiceField(choices=list(OPERATORS.items()))
    preset = forms.ChoiceField(choices=list(PRESET_LABELS.items()), required=False)

    def __init__(self, data: QueryDict | None, settings: Settings) -> None:
        weights = {aim: f"{settings.weights.get(aim, 0):.10g}" for aim in AIMS}
        super().__init__(data, initial={"operator": settings.operator, **weights})
        self.settings = settings
        if not self.data.get("preset"):
            self.fields.update({aim: forms.FloatField(min_value=0, max_value=1000) for aim in AIMS})

    def weight_fields(self) -> list[forms.BoundField]:
        return [self[aim] for aim in AIMS if aim in self.fields]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            weights = WEIGHT_PRESETS.get(given["preset"]) or {aim: given[aim] for aim in AIMS}
            chosen = {"weights": weights, "operator": given["operator"]}
            try:
                self.settings = Settings(**msgspec.structs.asdict(self.settings) | chosen)
            except ValueError as error:
                raise forms.ValidationError(str(error)) from None
        return given
