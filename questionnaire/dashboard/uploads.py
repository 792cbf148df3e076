"""Uploading a data set: the files, then a preview in which to choose columns, then the import."""

from pathlib import Path
from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from questionnaire.dashboard.jobs import order_job, refreshing_until_done, researcher
from questionnaire.dashboard.upload_forms import FilesForm, ImportForm
from questionnaire.study.staging import (
    MOST_UPLOAD_BYTES,
    TOO_LARGE,
    discard_upload,
    jobs_for,
    stage_upload,
    uploads_of,
)
from questionnaire.study.summaries import Preview


def new_upload(request: HttpRequest) -> HttpResponse:
    form = FilesForm(request.POST, request.FILES) if request.method == "POST" else FilesForm()
    if not form.is_valid():
        shown = {
            "title": "Upload a data set",
            "form": form,
            "limit": MOST_UPLOAD_BYTES,
            "too_large": TOO_LARGE,
        }
        return render(request, "dashboard/datasets/new.html", shown)
    staged = stage_upload(researcher(request), **form.cleaned_data)
    order_job(request, "import", upload=staged.pk)
    return redirect("upload", staged.pk)


def upload(request: HttpRequest, pk: int) -> HttpResponse:
    job = jobs_for(researcher(request), pk).last()
    if job is None:
        raise Http404
    preview = msgspec.json.decode(job.result, type=Preview) if job.result else None
    if preview and preview.stored_as:
        return redirect("dataset", preview.stored_as)

    shown: dict[str, Any] = {"title": "Check the upload", "pk": pk, "job": job, "preview": preview}
    if preview:
        staged = get_object_or_404(uploads_of(researcher(request)), pk=pk)
        usual = {
            "name": slugify(Path(staged.ratings_name).stem)[:50],
            "noun": preview.noun,
            "credit": preview.credit,
        }
        words = {name: job.arguments.get(name) or word for name, word in usual.items()}
        form = shown["form"] = ImportForm(request.POST or None, preview, words)
        if form.is_valid():
            order_job(request, "import", upload=pk, **form.job_arguments())
            return redirect("upload", pk)
    return refreshing_until_done(render(request, "dashboard/datasets/upload.html", shown), job)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(uploads_of(researcher(request)), pk=pk)
    discard_upload(researcher(request), pk)
    return redirect("datasets")
