from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse

from questionnaire.middleware import Handler
from questionnaire.participant.urls import OWN_LINK
from questionnaire.participant.views import take_part


def own_links_first(get_response: Handler) -> Handler:
    """Middleware that takes a participant's link straight to its view, which needs no session or sign-in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        link = OWN_LINK.match(request.path_info, pos=1)
        if not link:
            return get_response(request)
        # The view is safe to repeat, so a second try can stand in for a test query before every request.
        connection.health_check_done = True
        try:
            return take_part(request, link["token"])
        except (InterfaceError, OperationalError):
            connection.close()
            return take_part(request, link["token"])

    return middleware
