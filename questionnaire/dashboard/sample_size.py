"""How many participants to recruit."""

from typing import TYPE_CHECKING

from django import forms
from django.http import HttpRequest, HttpResponse

from analysis.settings import AIMS
from questionnaire.dashboard.scope import Scope, study_page, study_view
from questionnaire.models import Kind
from questionnaire.study.cohorts import finishers
from questionnaire.study.exports import response_table
from questionnaire.study.snapshot import snapshot

if TYPE_CHECKING:
    from analysis.power import Plan

# That pins it down to within 3%, and keeps the page quick.
ENOUGH_FOR_AN_SD = 2000
MEASURES = {
    "seconds": "Time, in seconds",
    "difference": "r − r′, in rating points",
    "absolute_difference": "|r − r′|, in rating points",
} | {aim: f"{aim.capitalize()}, in scale points" for aim in AIMS}


class PlanForm(forms.Form):
    power = forms.FloatField(initial=0.8, help_text="The chance of finding the difference.")
    alpha = forms.FloatField(initial=0.05, help_text="The level of the test.")


class EffectForm(PlanForm):
    effect = forms.FloatField(label="Effect size, dz", initial=0.3, help_text="0.2 is small; 0.5 is medium.")
    field_order = ["effect"]


class PilotForm(PlanForm):
    measure = forms.ChoiceField(choices=list(MEASURES.items()), initial="satisfaction")
    difference = forms.FloatField(initial=0.3, help_text="The smallest that would matter to you.")
    field_order = ["measure", "difference"]


def plan_for(form: PlanForm, scope: Scope) -> "Plan | None":
    from analysis.power import PowerError, plan_from_effect, plan_from_pilot  # loads SciPy

    given = form.cleaned_data
    try:
        if isinstance(form, EffectForm):
            return plan_from_effect(
                given["effect"], len(scope.protocol.styles), given["power"], given["alpha"]
            )
        with snapshot():
            finished = finishers(scope.design.cohort_id)
            first = finished.order_by("pk").values("pk")[:ENOUGH_FOR_AN_SD]
            pilot = response_table(scope.design, finished.filter(pk__in=first))
        return plan_from_pilot(pilot, styles=len(scope.protocol.styles), **given)
    except PowerError as error:
        form.add_error(None, str(error))
        return None


@study_view()
def sample_size(request: HttpRequest, scope: Scope) -> HttpResponse:
    # Made-up answers have a made-up spread, which no plan should rest on.
    has_people = scope.cohort is not None and scope.cohort.kind != Kind.SIMULATED
    effect = EffectForm(request.GET if "effect" in request.GET else None, auto_id="effect-%s")
    pilot = PilotForm(request.GET if "measure" in request.GET and has_people else None, auto_id="pilot-%s")
    asked = effect if effect.is_bound else pilot
    return study_page(
        request,
        scope,
        "recruitment",
        "sample_size",
        title="Sample size",
        effect=effect,
        pilot=pilot if has_people else None,
        plan=plan_for(asked, scope) if asked.is_valid() else None,
        finished=finishers(scope.cohort.pk)[:ENOUGH_FOR_AN_SD].count() if scope.cohort else 0,
    )
