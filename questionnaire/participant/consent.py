"""The study's public link."""

import re
from datetime import timedelta
from random import SystemRandom

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from questionnaire.models import Answer, Cohort, Participant
from questionnaire.study.designs import Design, find_design
from questionnaire.study.enrolment import TOKEN_PATTERN, enrol, new_ticket

COOKIE = "recwhy_participant"
REMEMBER_FOR = timedelta(days=30)


def design_or_404(slug: str) -> Design:
    design = find_design(slug)
    if design is None:
        raise Http404
    return design


def to_own_link(token: str) -> HttpResponse:
    # The device may have changed hands, so whoever finds answers there is asked whether they are theirs.
    has_answers = Answer.objects.filter(participant__token=token).exists()
    return redirect(reverse("take-part", args=[token]) + ("?resumed" if has_answers else ""))


# A CSRF token would need a cookie, and a forged consent gains nothing that the public link does not give.
@csrf_exempt
@login_not_required
def consent(request: HttpRequest, slug: str) -> HttpResponse:
    design = design_or_404(slug)
    remembered = request.COOKIES.get(COOKIE, "")
    if re.fullmatch(TOKEN_PATTERN, remembered) and Participant.objects.filter(token=remembered).exists():
        return to_own_link(remembered)
    ticket = request.POST.get("ticket", "")
    if not re.fullmatch(TOKEN_PATTERN, ticket):
        return render(
            request, "participant/consent.html", {"name": "consent", "design": design, "ticket": new_ticket()}
        )
    token = enrol(design, ticket, Cohort.REAL, SystemRandom()).token
    response = to_own_link(token)
    response.set_cookie(
        COOKIE,
        token,
        max_age=REMEMBER_FOR,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@login_not_required
def declined(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "participant/declined.html", {"name": "declined", "design": design_or_404(slug)})


@login_not_required
def someone_else(request: HttpRequest, slug: str) -> HttpResponse:
    """Forget who used this browser last, as a lab's shared computer needs."""
    public_link = reverse("consent", args=[slug])
    response = redirect(public_link)
    response.delete_cookie(COOKIE, path=public_link)
    return response
