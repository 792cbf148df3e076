"""Who works on a study, and what they have done."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from questionnaire.dashboard.links import public_address
from questionnaire.dashboard.scope import Scope, study_page, study_view
from questionnaire.models import Role
from questionnaire.study.access import invite, open_invitations

ON_A_PAGE = 50


class InvitationForm(forms.Form):
    invitee = forms.CharField(label="Whom is it for?", max_length=100)
    role = forms.TypedChoiceField(
        coerce=lambda value: Role(int(value)),
        choices=[
            (Role.VIEWER, "Viewer: sees everything but panel ids and completion codes, and changes nothing"),
            (Role.EDITOR, "Editor: also designs and runs the study"),
        ],
    )


@study_view(to_change=Role.OWNER)
def team(request: HttpRequest, scope: Scope) -> HttpResponse:
    study = scope.study
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        invite(study, actor=scope.user.username, **form.cleaned_data)
        return redirect(request.path)
    waiting = open_invitations().filter(study=study).order_by("pk") if scope.is_owner else []
    return study_page(
        request,
        scope,
        "team",
        "team",
        form=form,
        memberships=study.memberships.select_related("user").order_by("-role", "pk"),
        invitations=[
            (each, public_address(request, reverse("invitation", args=[each.key]))) for each in waiting
        ],
        page=Paginator(study.log.order_by("-pk"), ON_A_PAGE).get_page(request.GET.get("page")),
    )


@require_POST
@study_view(to_change=Role.OWNER)
def remove(request: HttpRequest, scope: Scope) -> HttpResponse:
    study = scope.study
    if "member" in request.POST:
        others = study.memberships.exclude(role=Role.OWNER)
        membership = get_object_or_404(others, user__username=request.POST["member"])
        scope.log(f"Removed {membership.user.username} from the team")
        membership.delete()
    else:
        invitation = get_object_or_404(study.invitations, key=request.POST.get("invitation", ""))
        scope.log(f"Took back the invitation for {invitation.invitee}")
        invitation.delete()
    return redirect("team", study.slug)
