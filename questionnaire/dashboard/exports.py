"""A cohort's data, as files."""

import io
from tempfile import TemporaryFile

from django.http import FileResponse, Http404, HttpRequest, HttpResponse

from questionnaire.dashboard.scope import Scope, study_page, study_view
from questionnaire.study.exports import write_responses


@study_view()
def exports(request: HttpRequest, scope: Scope) -> HttpResponse:
    return study_page(request, scope, "exports", "exports")


@study_view()
def export_file(request: HttpRequest, scope: Scope, name: str) -> FileResponse:
    if name != "responses.csv":
        raise Http404
    # Written whole before it is sent, so that a failure is an error and never a shorter file.
    # Excel needs the byte order mark to read accents.
    text = io.TextIOWrapper(TemporaryFile(), encoding="utf-8-sig", newline="")  # noqa: SIM115
    write_responses(scope.design, text)
    file = text.detach()
    file.seek(0)
    scope.log(f"Exported {scope.file_name(name)}")
    return FileResponse(
        file, as_attachment=True, filename=scope.file_name(name), content_type="text/csv; charset=utf-8"
    )
