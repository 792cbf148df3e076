"""A cohort's data, as files."""

from pathlib import Path

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from questionnaire.dashboard.scope import Scope, refusal, study_page, study_view
from questionnaire.models import Kind, State
from questionnaire.study.access import check_may_copy
from questionnaire.study.cohorts import INCLUDED, finishers, members
from questionnaire.study.drafting import StudyError
from questionnaire.study.exports.files import BUNDLE, CODEBOOK, FILES, PAYMENTS, WORKBOOK, export
from questionnaire.study.feeding_back import OUT_OF_REACH, add_ratings

CONTENT_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}
# A proxy gives up on a request after about a minute, and these sizes take about half of that.
# A study's size is its participants times its pages.
MOST_PAGES = {WORKBOOK: 310_000, BUNDLE: 930_000}
MOST_PAGES_AS_CSV = 3_720_000
MOST_RATINGS_TO_ADD = 500_000


class AddRatingsForm(forms.Form):
    name = forms.SlugField(label="Name of the copy", max_length=50, help_text="Letters, digits, - and _.")


def command_instead(scope: Scope, name: str, participants: int) -> str:
    """The command that makes a file which is too large for a page to wait for, and otherwise nothing."""
    pages = participants * len(scope.design.steps)
    if name in (CODEBOOK, PAYMENTS) or pages <= MOST_PAGES.get(name, MOST_PAGES_AS_CSV):
        return ""
    assert scope.cohort
    options = f"--cohort {scope.cohort.name} --file {name} --out {scope.file_name(name)}"
    return f"recwhy export {scope.study.slug} {options}"


@study_view()
def exports(request: HttpRequest, scope: Scope) -> HttpResponse:
    design = scope.design
    ratings = finishers(design.cohort_id).filter(INCLUDED).count() * design.protocol.ratings_asked
    form = AddRatingsForm(request.POST or None, initial={"name": f"{design.protocol.dataset[:42]}-context"})
    if request.method == "POST" and (design.kind != Kind.REAL or ratings > MOST_RATINGS_TO_ADD):
        raise StudyError("These ratings cannot be added to a data set from here.")
    if request.method == "POST":
        check_may_copy(scope.user, scope.study)
    if form.is_valid():
        try:
            copy, _ = add_ratings(scope.study, form.cleaned_data["name"], scope.user)
            return redirect("dataset", copy.name)
        except StudyError as error:
            form.add_error("name", str(error))
    participants = members(design.cohort_id).count()
    files = [
        {"name": name, "about": about, "command": command_instead(scope, name, participants)}
        for name, about in FILES.items()
    ]
    return study_page(
        request,
        scope,
        "exports",
        "exports",
        everything=[file for file in files if file["name"] in (BUNDLE, WORKBOOK)],
        tables=[file for file in files if file["name"] not in (BUNDLE, WORKBOOK, PAYMENTS)],
        payments=[file for file in files if file["name"] == PAYMENTS],
        is_real=design.kind == Kind.REAL,
        is_closed=scope.study.state == State.CLOSED,
        ratings=ratings,
        too_many=ratings > MOST_RATINGS_TO_ADD,
        out_of_reach=OUT_OF_REACH,
        form=form,
    )


@study_view()
def export_file(request: HttpRequest, scope: Scope, name: str) -> HttpResponseBase:
    if name not in FILES:
        raise Http404
    if name == PAYMENTS and not scope.may_edit:
        return refusal(request, scope, "Panel ids are only for the study’s editors and owners.", 403)
    if command := command_instead(scope, name, members(scope.design.cohort_id).count()):
        raise StudyError(f"This file is too large to make while you wait. On the server, run: {command}")
    file = export(scope.design, name)
    scope.log(f"Exported {scope.file_name(name)}")
    return FileResponse(
        file,
        as_attachment=True,
        filename=scope.file_name(name),
        content_type=CONTENT_TYPES[Path(name).suffix],
    )
