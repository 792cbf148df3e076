from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse

from questionnaire.models import ItemImage


@login_not_required
def item_image(request: HttpRequest, key: str) -> HttpResponse:
    content = ItemImage.objects.filter(key=key).values_list("content", flat=True).first()
    if content is None:
        raise Http404
    # The key is made from the content, so an address never changes what it shows.
    cached = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(content, content_type="image/webp", headers=cached)
