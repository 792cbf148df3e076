from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

PRIVATE_HEADERS = {
    # A cached page would show a step already answered, or give two people one consent ticket.
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Robots-Tag": "noindex",
}


def private_pages(get_response: Handler) -> Handler:
    """Keep every page out of caches, frames and search engines, and load nothing from another host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        for name, value in PRIVATE_HEADERS.items():
            response.setdefault(name, value)
        return response

    return middleware
