from django.http import HttpRequest, HttpResponse

from questionnaire.middleware import Handler
from questionnaire.participant.urls import OWN_LINK
from questionnaire.participant.views import take_part


def own_links_first(get_response: Handler) -> Handler:
    """Middleware that takes a participant's link straight to its view, which needs no session or sign-in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        link = OWN_LINK.match(request.path_info, pos=1)
        return take_part(request, link["token"]) if link else get_response(request)

    return middleware
