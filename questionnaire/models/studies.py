from django.db import models
from django.utils import timezone


class Dataset(models.Model):
    """Ratings and items in our own layout. They are only ever read whole, and never change."""

    name = models.SlugField(unique=True)
    credit = models.TextField(blank=True)
    ratings_csv = models.TextField()
    items_csv = models.TextField()
    digest = models.CharField(max_length=64)
    imported_at = models.DateTimeField(default=timezone.now)


class Study(models.Model):
    """Everything but `analysis_settings` is frozen once the study opens."""

    slug = models.SlugField(unique=True)
    dataset = models.ForeignKey(Dataset, models.PROTECT)
    protocol = models.JSONField()
    rating_pool = models.JSONField(help_text="The items that participants may be asked to rate.")
    analysis_settings = models.JSONField(default=dict)
    opened_at = models.DateTimeField(default=timezone.now)
