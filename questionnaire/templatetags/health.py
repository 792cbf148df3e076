from typing import Any

from django import template
from django.conf import settings

from questionnaire.models import Study
from questionnaire.study.health import pulse, still_failing

register = template.Library()


@register.inclusion_tag("dashboard/_health.html")
def health_warnings(study: Study) -> dict[str, Any]:
    # Without workers, a late sweep is only waiting behind a long job in this very server.
    return {"is_down": settings.REDIS_URL and not pulse().is_alive, "failing": still_failing([study.pk])}
