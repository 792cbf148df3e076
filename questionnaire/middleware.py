"""What every request must pass, and what every response carries. See docs/security.md."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from questionnaire.study.staging import MOST_UPLOAD_BYTES, TOO_LARGE

Handler = Callable[[HttpRequest], HttpResponse]

PRIVATE_HEADERS = {
    # A cached page would show a step already answered, or give two people one consent ticket.
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Robots-Tag": "noindex",
}
# Below the size at which Django would spool a file to disk.
MOST_FORM_BYTES = 2_500_000
HOLDS_NUL = "It holds a NUL character, which cannot be stored."


def private_pages(get_response: Handler) -> Handler:
    """Keep every page out of caches, frames and search engines, and load nothing from another host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = refusal_unread(request) or get_response(request)
        for name, value in PRIVATE_HEADERS.items():
            response.setdefault(name, value)
        return response

    return middleware


def refusal_unread(request: HttpRequest) -> HttpResponse | None:
    """Whatever can be refused from the headers alone."""
    meta = request.META
    length = length_of(request)
    if length > MOST_FORM_BYTES and not request.path.startswith("/dashboard/"):
        return too_large(request)
    if not length and "HTTP_TRANSFER_ENCODING" in meta:  # Django would take it for an empty form.
        return unreadable(request, "It does not state its length.", status=411)
    # Some other encodings can spell a NUL, or half a character.
    if request.encoding and request.encoding.lower() not in ("utf-8", "utf8"):
        return unreadable(request, "It is not in UTF-8.")
    if "%00" in meta.get("QUERY_STRING", ""):
        return unreadable(request, HOLDS_NUL)
    return None


class ReadableForms(MiddlewareMixin):
    """The refusals that need to know who is asking, or to read the form."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = length_of(request)
        if length > MOST_FORM_BYTES and not request.user.is_authenticated:
            return too_large(request)
        return too_large(request, TOO_LARGE) if length > MOST_UPLOAD_BYTES else None

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        # Postgres fails on a NUL, even in a filter.
        if any("\0" in value for _, values in request.POST.lists() for value in values):
            return unreadable(request, HOLDS_NUL)
        return None


def length_of(request: HttpRequest) -> int:
    return int(request.META.get("CONTENT_LENGTH") or 0)


def too_large(request: HttpRequest, advice: str = "") -> HttpResponse:
    return render(request, "413.html", {"advice": advice}, status=413)


def unreadable(request: HttpRequest, why: str, status: int = 400) -> HttpResponse:
    return render(request, "unreadable.html", {"why": why}, status=status)
