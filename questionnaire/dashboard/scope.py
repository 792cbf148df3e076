"""Every page of a study shows one cohort of it."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from questionnaire.models import Cohort, Study
from questionnaire.study.designs import Design, design_of

TABS = {"overview": "Overview", "results": "Results", "reports": "Reports", "sample-size": "Sample size"}
SIMULATED_NOTICE = (
    "Simulated participants. A program made up these answers; they say nothing about real people."
)


@dataclass(frozen=True)
class Scope:
    study: Study
    design: Design
    cohort: str

    @property
    def notice(self) -> str:
        return SIMULATED_NOTICE if self.cohort == Cohort.SIMULATED else ""

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.study.slug, self.cohort, *args])

    def file_name(self, name: str) -> str:
        return (
            f"{self.study.slug}-{name}"
            if self.cohort == Cohort.REAL
            else f"{self.study.slug}-{self.cohort}-{name}"
        )


def scope_or_404(slug: str, cohort: str) -> Scope:
    if cohort not in Cohort.values:
        raise Http404
    study = get_object_or_404(Study.objects.only("slug", "opened_at", "analysis_settings"), slug=slug)
    return Scope(study, design_of(study.pk), cohort)


def study_page(request: HttpRequest, scope: Scope, tab: str, template: str, **shown: Any) -> HttpResponse:
    frame = {
        "scope": scope,
        "slug": scope.study.slug,
        "cohort": scope.cohort,
        "cohorts": Cohort.choices,
        "tab": tab,
        "tabs": TABS,
        "title": TABS[tab],
    }
    return render(request, f"dashboard/{template}.html", frame | shown)
