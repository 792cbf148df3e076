"""Editing a protocol one section at a time. Every change passes the same checks as a file."""

from itertools import chain, count
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from questionnaire.dashboard.design.fields import Fields
from questionnaire.dashboard.design.forms import BasicsForm
from questionnaire.dashboard.design.rows import FactorForm, name_from
from questionnaire.dashboard.design.sections import SECTIONS, Part
from questionnaire.dashboard.scope import Scope, study_page, study_view
from questionnaire.models import State
from questionnaire.study.access import datasets_for
from questionnaire.study.drafting import following, save_protocol
from questionnaire.study.protocol.files import ProtocolError, checked_protocol, sha256, to_fields
from questionnaire.study.protocol.rules import TAKEN_NAMES
from questionnaire.study.protocol.starting import fitted_protocol, with_fitting_prompt
from recommender.styles import PLACEHOLDERS

CHANGED_MEANWHILE = (
    "Nothing was saved: the design changed while this page was open. Reload it, then edit again."
)


def design_page(
    request: HttpRequest, scope: Scope, section: str, template: str, **shown: Any
) -> HttpResponse:
    slug = scope.study.slug
    links = [
        (reverse("design", args=[slug, key]), each.title, key == section) for key, each in SECTIONS.items()
    ]
    links += [
        (reverse("protocol-file", args=[slug]), "Protocol file", section == "file"),
        (reverse("preflight", args=[slug]), "Pre-flight check", section == "check"),
    ]
    is_editable = scope.may_edit and scope.study.state == State.DRAFT
    frame = {"sections": links, "is_editable": is_editable, "sha256": sha256(scope.study.protocol)}
    return study_page(request, scope, "design", f"design/{template}", **frame | shown)


@study_view()
def edit(request: HttpRequest, scope: Scope, section: str = "basics") -> HttpResponse:
    if section not in SECTIONS:
        raise Http404
    fields = to_fields(scope.protocol)
    is_current = request.POST.get("based_on") == sha256(scope.study.protocol)
    parts = [
        (part, form_for(part, fields, scope, request if is_current else None))
        for part in SECTIONS[section].parts
    ]
    error = CHANGED_MEANWHILE if request.method == "POST" and not is_current else ""
    if is_current:
        try:
            if all([form.is_valid() for _, form in parts]):  # noqa: C419  (each must show its errors)
                for part, form in parts:
                    fields = with_part(fields, part, form)
                save(scope, fields)
                if "check" in request.POST:
                    return redirect("examples", scope.study.slug)
                return redirect(f"{request.path}?saved")
            error = "Nothing was saved. See the fields marked below."
        except ProtocolError as fault:
            error = f"Nothing was saved.\n{fault}"
    return design_page(
        request,
        scope,
        section,
        "edit",
        title=SECTIONS[section].title,
        parts=parts,
        error=error,
        placeholders=PLACEHOLDERS if section == "styles" else None,
    )


def form_for(part: Part, fields: Fields, scope: Scope, sent: HttpRequest | None) -> Any:
    data = {"data": sent.POST, "files": sent.FILES} if sent else {}
    options: dict[str, Any] = {
        "prefix": part.field,
        "initial": fields[part.field] if part.field else fields,
        **data,
    }
    if part.is_list:
        can_change = bool(part.add)
        rows = forms.formset_factory(
            part.form,
            extra=int(can_change),
            can_order=can_change,
            can_delete=can_change,
            can_delete_extra=False,
            max_num=100,
        )
        options["initial"] = list(options["initial"])
        return rows(
            **options, form_kwargs={"language": fields["language"]} if part.form is FactorForm else {}
        )
    form = part.form(**options)
    if isinstance(form, BasicsForm):
        names = datasets_for(scope.user, scope.study).order_by("name").values_list("name", "name")
        form.fields["dataset"] = forms.ChoiceField(label="Data set", choices=list(names))
    return form


def with_part(fields: Fields, part: Part, form: Any) -> Fields:
    if part.is_list:
        return fields | {
            part.field: [row.to_fields() for row in (form.ordered_forms if part.add else form.forms)]
        }
    if part.field:
        return fields | {part.field: fields[part.field] | form.to_fields()}
    return fields | dict(form.to_fields())


def with_questions_named(fields: Fields) -> Fields:
    """A question that was given no column gets one from its first words, numbered if that is taken."""
    questions = [each for kind in ("demographics", "questions", "checks") for each in fields[kind]]
    taken = TAKEN_NAMES | {each["name"] for each in questions}
    for question in questions:
        if not question["name"]:
            stem = name_from(question["prompt"])
            names = chain([stem], (f"{stem}_{number}" for number in count(2)))
            question["name"] = next(name for name in names if name not in taken)
            taken.add(question["name"])
    return fields


def save(scope: Scope, fields: Fields) -> None:
    old, protocol = scope.protocol, checked_protocol(with_questions_named(fields))
    datasets = datasets_for(scope.user, scope.study)
    if (protocol.dataset, protocol.language) != (old.dataset, old.language):
        starts = (fitted_protocol(datasets.get(name=each.dataset), each.language) for each in (old, protocol))
        protocol = checked_protocol(to_fields(following(protocol, *starts)))
    save_protocol(scope.study, with_fitting_prompt(protocol), datasets, scope.user.username)
