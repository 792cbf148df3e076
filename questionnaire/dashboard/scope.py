"""Every page of a study goes through here, which is what keeps other people out of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from questionnaire.dashboard.jobs import researcher
from questionnaire.models import Cohort, Kind, Role, Study
from questionnaire.study.access import roles_of
from questionnaire.study.designs import Design, design_of
from questionnaire.study.drafting import StudyError
from questionnaire.study.log import log
from questionnaire.study.protocol.files import stored_protocol
from questionnaire.study.protocol.schema import Protocol

View = Callable[..., HttpResponseBase]

# By URL name: the label, and whether the page shows one cohort.
TABS = {
    "overview": ("Overview", True),
    "design": ("Design", False),
    "recruitment": ("Recruitment", False),
    "participants": ("Participants", True),
    "results": ("Results", True),
    "reports": ("Reports", True),
    "exports": ("Exports", True),
    "team": ("Team and log", False),
}


@dataclass(frozen=True)
class Scope:
    study: Study
    user: User
    role: Role
    cohort: Cohort | None  # None for a draft that nobody has tried yet

    @property
    def design(self) -> Design:
        assert self.cohort  # Only pages with a cohort in their address ask.
        return design_of(self.cohort.pk)

    @cached_property
    def protocol(self) -> Protocol:
        """The study's current one, which a pilot's may differ from."""
        return stored_protocol(self.study.protocol)

    @property
    def may_edit(self) -> bool:
        return self.role >= Role.EDITOR

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    def url(self, name: str, *args: object) -> str:
        """The address of a page of this cohort."""
        return reverse(name, args=[self.study.slug, self.cohort and self.cohort.name, *args])

    def file_name(self, name: str) -> str:
        cohort = f"-{self.cohort.name}" if self.cohort and self.cohort.kind != Kind.REAL else ""
        return f"{self.study.slug}{cohort}-{name}"

    def log(self, action: str) -> None:
        log(self.study.pk, self.user.username, action)


def study_view(to_see: Role = Role.VIEWER, to_change: Role = Role.EDITOR) -> Callable[[View], View]:
    """The view gets a Scope in place of the address's study and cohort. A POST counts as a change."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, cohort: str = "", **arguments: Any) -> HttpResponseBase:
            scope = scope_or_404(researcher(request), slug, cohort)
            needed = max(to_see, to_change) if request.method == "POST" else to_see
            if scope.role < needed:
                return refusal(request, scope, f"This is only for the study’s {needed.label.lower()}s.", 403)
            try:
                return view(request, scope, **arguments)
            except StudyError as error:
                return refusal(request, scope, str(error), 409)

        return guarded

    return decorate


def scope_or_404(user: User, slug: str, cohort_name: str) -> Scope:
    study = get_object_or_404(Study, slug=slug)
    role = roles_of(user).get(study.pk)
    if role is None:
        raise Http404
    cohorts = study.cohorts.only("study", "kind", "name", "dataset")
    if cohort_name:
        return Scope(study, user, role, get_object_or_404(cohorts, name=cohort_name))
    usual = cohorts.filter(pk=study.enrolling_id) if study.enrolling_id else cohorts.order_by("pk")
    return Scope(study, user, role, usual.last())


def refusal(request: HttpRequest, scope: Scope, why: str, status: int) -> HttpResponse:
    response = study_page(request, scope, "", "refused", why=why, title="Not done")
    response.status_code = status
    return response


def study_page(request: HttpRequest, scope: Scope, tab: str, template: str, **shown: Any) -> HttpResponse:
    slug = scope.study.slug
    tabs = [
        (scope.url(name) if of_cohort else reverse(name, args=[slug]), label, name == tab)
        for name, (label, of_cohort) in TABS.items()
        if scope.cohort or not of_cohort
    ]
    if not scope.cohort:
        tabs.insert(0, (reverse("study", args=[slug]), "Overview", tab == "overview"))
    title, of_cohort = TABS.get(tab, ("", False))
    frame = {
        "scope": scope,
        "slug": slug,
        "cohort": scope.cohort and scope.cohort.name,
        "cohorts": scope.study.cohorts.order_by("pk").values_list("name", flat=True) if of_cohort else [],
        "notice": scope.design.notice if of_cohort and scope.cohort else "",
        "tab": tab,
        "tabs": tabs,
        "title": title,
    }
    return render(request, f"dashboard/{template}.html", frame | shown)
