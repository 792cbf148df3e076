"""Where participants come from, where they go back to, and how many there may be."""

import re
from typing import Any, get_args
from urllib.parse import parse_qs

import msgspec
from django import forms
from django.core.validators import URLValidator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from questionnaire.dashboard.links import link_to_send
from questionnaire.dashboard.scope import Scope, study_page, study_view
from questionnaire.models import Study
from questionnaire.study.recruitment import Outcome, Recruitment, recruitment_from

PANELS = {
    "none": "I send the link myself",
    "prolific": "Prolific",
    "sona": "SONA",
    "redirect": "Another service",
}


class CodeField(forms.CharField):
    """Prolific shows each code both bare and inside an address, so either may be pasted."""

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        code = parse_qs(text.partition("?")[2]).get("cc", [text])[0]
        if not re.fullmatch(r"[\w-]{0,64}", code, re.ASCII):
            raise forms.ValidationError("A code has only letters and digits.")
        return code


def address(label: str, help_text: str = "") -> forms.CharField:
    validators = [URLValidator(schemes=["http", "https"])]
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=2000, validators=validators
    )


class RecruitmentForm(forms.Form):
    """Each service's fields are named after it and an outcome. Only the chosen service's count."""

    panel = forms.ChoiceField(choices=list(PANELS.items()), widget=forms.RadioSelect)
    prolific_finished = CodeField(label="Completion code for those who finish", required=False)
    prolific_declined = CodeField(label="Code for those who do not consent, or withdraw", required=False)
    prolific_screened_out = CodeField(label="Code for those who are screened out", required=False)
    sona_finished = address(
        "Completion URL (client-side)", "Paste it as SONA shows it, with or without XXXX."
    )
    id_parameter = forms.SlugField(label="The parameter that carries their id", required=False, max_length=50)
    redirect_finished = address("Address for those who finish", "{id} in an address stands for their id.")
    redirect_declined = address("Address for those who do not consent, or withdraw")
    redirect_screened_out = address("Address for those who are screened out")
    quota = forms.IntegerField(
        min_value=1,
        max_value=10_000_000,
        required=False,
        help_text="Empty means no limit. Someone who stops for 30 minutes frees their place.",
    )

    def __init__(self, data: QueryDict | None, current: Recruitment) -> None:
        exits = {f"{current.panel}_{outcome}": target for outcome, target in current.exits.items()}
        initial = {
            "panel": current.panel,
            "id_parameter": current.id_parameter,
            "quota": current.quota or None,
        }
        super().__init__(data, initial=initial | exits)

    def services(self) -> dict[str, list[forms.BoundField]]:
        groups = {panel: [field for field in self if field.name.startswith(f"{panel}_")] for panel in PANELS}
        groups["redirect"].insert(0, self["id_parameter"])
        return groups

    def clean(self) -> dict[str, Any]:
        given, panel = self.cleaned_data, self.cleaned_data.get("panel")
        for other, fields in self.services().items():
            for field in fields if other != panel else []:
                self.errors.pop(field.name, None)
        if given.get(f"{panel}_finished") == "":
            self.add_error(f"{panel}_finished", "Without this, nobody who finishes can be credited.")
        finished = given.get(f"{panel}_finished")
        for outcome in ("declined", "screened_out"):
            if panel == "prolific" and finished and given.get(f"prolific_{outcome}") == finished:
                self.add_error(
                    f"prolific_{outcome}", "With the same code, anyone could be paid without taking part."
                )
        return given

    def recruitment(self) -> Recruitment:
        given, panel = self.cleaned_data, self.cleaned_data["panel"]
        return Recruitment(
            panel=panel,
            exits={each: target for each in get_args(Outcome) if (target := given.get(f"{panel}_{each}"))},
            id_parameter=(panel == "redirect" and given["id_parameter"]) or "id",
            quota=given["quota"] or 0,
        )


@study_view()
def recruitment(request: HttpRequest, scope: Scope) -> HttpResponse:
    study = scope.study
    form = RecruitmentForm(request.POST or None, recruitment_from(study.recruitment))
    if form.is_valid():
        chosen = form.recruitment()
        Study.objects.filter(pk=study.pk).update(recruitment=msgspec.to_builtins(chosen))
        scope.log(f"Set recruitment to “{PANELS[chosen.panel]}”, with a quota of {chosen.quota or 'none'}")
        return redirect(f"{request.path}?saved")
    return study_page(
        request, scope, "recruitment", "recruitment", form=form, link=link_to_send(request, study)
    )
