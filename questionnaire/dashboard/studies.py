"""A researcher's studies, and starting a new one."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from questionnaire.dashboard.jobs import researcher
from questionnaire.models import Dataset, LogEntry, Study
from questionnaire.study.access import check_may_copy, datasets_of, roles_of
from questionnaire.study.cohorts import finishers
from questionnaire.study.drafting import StudyError, create_study
from questionnaire.study.protocol.files import ProtocolError, stored_protocol
from questionnaire.study.protocol.starting import fitted_protocol
from recommender.styles import LANGUAGES


class CopyForm(forms.Form):
    slug = forms.SlugField(
        label="Name",
        max_length=50,
        help_text="It goes in the link, and cannot change. Use letters, digits and hyphens.",
    )


class NewStudyForm(CopyForm):
    dataset = forms.ModelChoiceField(
        Dataset.objects.none(), to_field_name="name", label="Data set", empty_label=None
    )
    language = forms.ChoiceField(choices=list(LANGUAGES.items()), label="Language of participants’ pages")

    def __init__(self, user: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        field: Any = self.fields["dataset"]
        field.queryset, field.label_from_instance = datasets_of(user).order_by("pk"), lambda each: each.name


def studies(request: HttpRequest) -> HttpResponse:
    user = researcher(request)
    roles = roles_of(user)
    rows = [
        {
            "study": study,
            "protocol": stored_protocol(study.protocol),
            "role": roles[study.pk].label,
            "finished": finishers(study.enrolling_id).count() if study.enrolling_id else None,
        }
        for study in Study.objects.filter(pk__in=roles).order_by("-pk")
    ]
    deletions = LogEntry.objects.filter(
        study=None, actor=user.username, action__startswith="Deleted the study"
    )
    return render(
        request, "dashboard/studies.html", {"title": "Studies", "studies": rows, "deletions": deletions}
    )


def new_study(request: HttpRequest) -> HttpResponse:
    user = researcher(request)
    original = None
    if "copy" in request.GET:
        original = get_object_or_404(Study, pk__in=roles_of(user), slug=request.GET["copy"])
    initial = {"dataset": request.GET.get("dataset")}
    form = (
        CopyForm(request.POST or None)
        if original
        else NewStudyForm(user, request.POST or None, initial=initial)
    )
    if form.is_valid():
        given = form.cleaned_data
        try:
            if original:
                check_may_copy(user, original)
                protocol = stored_protocol(original.protocol)
            else:
                protocol = fitted_protocol(given["dataset"], given["language"])
            return redirect("study", create_study(given["slug"], protocol, datasets_of(user), user).slug)
        except (StudyError, ProtocolError) as error:
            form.add_error(None, str(error))
    return render(
        request, "dashboard/new_study.html", {"title": "New study", "form": form, "original": original}
    )
