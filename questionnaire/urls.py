from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.generic import RedirectView

from questionnaire.item_images import item_image
from questionnaire.models import Study


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    Study.objects.exists()  # A database that cannot answer makes this a 500.
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("", include("questionnaire.participant.urls")),
    path("", login_not_required(RedirectView.as_view(pattern_name="studies"))),
    path("dashboard/", include("questionnaire.dashboard.urls")),
    path("images/<slug:key>.webp", item_image, name="item-image"),
    path("healthz", healthz),
]
