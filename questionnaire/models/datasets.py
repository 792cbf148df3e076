from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class Dataset(models.Model):
    """Ratings and items in our own layout. They are only ever read whole, and never change."""

    name = models.SlugField(unique=True)
    owner = models.ForeignKey(
        User, models.PROTECT, null=True, help_text="Without one, every account may use it."
    )
    noun = models.CharField(max_length=40, default="item", help_text="What one item is called.")
    factors = models.JSONField(default=list, help_text="Pairs of a context factor and its conditions.")
    credit = models.TextField(blank=True)
    ratings_csv = models.TextField()
    items_csv = models.TextField()
    digest = models.CharField(max_length=64)
    imported_at = models.DateTimeField(default=timezone.now)
