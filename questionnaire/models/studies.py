from django.db import models
from django.utils import timezone

from questionnaire.models.datasets import Dataset


class Study(models.Model):
    """Everything but `analysis_settings` is frozen once the study opens."""

    slug = models.SlugField(unique=True)
    dataset = models.ForeignKey(Dataset, models.PROTECT)
    protocol = models.JSONField()
    rating_pool = models.JSONField(help_text="The items that participants may be asked to rate.")
    analysis_settings = models.JSONField(default=dict)
    opened_at = models.DateTimeField(default=timezone.now)
