"""The study's public link."""

import re
from datetime import timedelta
from random import SystemRandom

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from questionnaire.models import Participant, State, Study
from questionnaire.participant import pages
from questionnaire.participant.crowding import is_one_too_many
from questionnaire.study.designs import design_of
from questionnaire.study.enrolment import (
    TOKEN_PATTERN,
    TurnedAwayError,
    check_room,
    enrol,
    new_ticket,
    returning,
    token_for,
)
from questionnaire.study.protocol.files import stored_protocol
from questionnaire.study.recruitment import arrival_from, exit_for, recruitment_from

COOKIE = "recwhy_participant"
REMEMBER_FOR = timedelta(days=30)
NOT_ENROLLING: dict[str, str] = {State.DRAFT: "not_open", State.PAUSED: "paused", State.CLOSED: "closed"}


def study_or_404(slug: str) -> Study:
    return get_object_or_404(Study.objects.only("slug", "state", "enrolling", "recruitment"), slug=slug)


def language_of(study: Study) -> str:
    protocol = (
        design_of(study.enrolling_id).protocol if study.enrolling_id else stored_protocol(study.protocol)
    )
    return protocol.language


# A CSRF token would need a cookie, and a forged consent gains nothing that the public link does not give.
@csrf_exempt
@login_not_required
def consent(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_or_404(slug)
    try:
        return admit(request, study)
    except TurnedAwayError as error:
        return pages.notice_page(request, language_of(study), error.args[0])


def admit(request: HttpRequest, study: Study) -> HttpResponse:
    if study.enrolling_id is None:
        raise TurnedAwayError("not_open")
    design, recruitment = design_of(study.enrolling_id), recruitment_from(study.recruitment)
    arrival = arrival_from(request.GET.dict(), recruitment)
    if arrival is None:
        raise TurnedAwayError("bad_link")
    remembered, ticket = (
        value if re.fullmatch(TOKEN_PATTERN, value) else ""
        for value in (request.COOKIES.get(COOKIE, ""), request.POST.get("ticket", ""))
    )
    if request.POST.get("cohort", str(design.cohort_id)) != str(design.cohort_id):
        ticket = ""  # They agreed to a pilot that has since ended, so they are asked again.
    tokens = [token for token in (remembered, ticket and token_for(design, ticket, arrival)) if token]
    if participant := returning(design, arrival, tokens):
        # The device may have changed hands, so ask if it is them, unless this is a double click.
        asks = not arrival.panel_id and (request.method == "GET" or participant.answers.exists())
        return to_own_link(request, participant, "?resumed" if asks else "")
    if study.state in NOT_ENROLLING:
        raise TurnedAwayError(NOT_ENROLLING[study.state])
    if ticket and is_one_too_many(request):
        response = pages.notice_page(request, design.protocol.language, "crowded")
        response.status_code, response["Retry-After"] = 429, "60"
        return response
    if ticket:
        return to_own_link(request, enrol(design, ticket, arrival, recruitment.quota, SystemRandom()))
    check_room(design, recruitment.quota)
    declined = reverse("declined", args=[study.slug])
    return pages.page(
        request, design, "consent", ticket=new_ticket(), action=request.get_full_path(), declined=declined
    )


def to_own_link(request: HttpRequest, participant: Participant, query: str = "") -> HttpResponse:
    response = redirect(reverse("take-part", args=[participant.token]) + query)
    response.set_cookie(
        COOKIE,
        participant.token,
        max_age=REMEMBER_FOR,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@login_not_required
def left(request: HttpRequest, slug: str, how: str) -> HttpResponse:
    """Someone declined or withdrew. Either way, nothing of theirs is stored."""
    study = study_or_404(slug)
    recruitment = recruitment_from(study.recruitment)
    arrival = arrival_from(request.GET.dict(), recruitment)
    way_out = exit_for("declined", recruitment, arrival.panel_id if arrival else "")
    way_back = f"{reverse('consent', args=[slug])}?{request.GET.urlencode()}" if how == "declined" else ""
    return pages.notice_page(request, language_of(study), how, exit=way_out, way_back=way_back.rstrip("?"))


@login_not_required
def someone_else(request: HttpRequest, slug: str) -> HttpResponse:
    """Forget who used this browser last, as a lab's shared computer needs."""
    public_link = reverse("consent", args=[slug])
    response = redirect(public_link)
    response.delete_cookie(COOKIE, path=public_link)
    return response
