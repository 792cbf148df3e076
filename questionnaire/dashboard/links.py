from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from questionnaire.models import Study
from questionnaire.study.recruitment import link_query, recruitment_from


def public_address(request: HttpRequest, path: str) -> str:
    return settings.RECWHY_URL + path if settings.RECWHY_URL else request.build_absolute_uri(path)


def link_to_send(request: HttpRequest, study: Study) -> dict[str, str | bool]:
    plain = public_address(request, reverse("consent", args=[study.slug]))
    query = link_query(recruitment_from(study.recruitment))
    return {"plain": plain, "full": plain + query, "is_public": bool(settings.RECWHY_URL)}
