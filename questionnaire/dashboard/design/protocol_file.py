"""The whole protocol as one TOML file."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from questionnaire.dashboard.design.editor import design_page
from questionnaire.dashboard.scope import Scope, study_view
from questionnaire.study.access import datasets_for
from questionnaire.study.drafting import save_protocol
from questionnaire.study.protocol.files import MAX_BYTES, ProtocolError, read_protocol


class UploadForm(forms.Form):
    file = forms.FileField(label="A protocol file", help_text="It replaces the whole design.")


@study_view()
def protocol_file(request: HttpRequest, scope: Scope) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    error = ""
    if form.is_valid():
        try:
            protocol = read_protocol(form.cleaned_data["file"].read(MAX_BYTES + 1))
            save_protocol(scope.study, protocol, datasets_for(scope.user, scope.study), scope.user.username)
            return redirect(f"{request.path}?saved")
        except ProtocolError as fault:
            error = f"Nothing was saved.\n{fault}"
    return design_page(request, scope, "file", "file", title="Protocol file", form=form, error=error)


@study_view()
def download(request: HttpRequest, scope: Scope) -> HttpResponse:
    name = f"{scope.study.slug}-protocol.toml"
    scope.log(f"Exported {name}")
    headers = {
        "Content-Type": "application/toml",
        "Content-Disposition": content_disposition_header(True, name),
    }
    return HttpResponse(scope.study.protocol.encode(), headers=headers)
