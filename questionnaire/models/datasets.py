from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

LONGEST_NOUN = 40


class Dataset(models.Model):
    """Ratings and items in our own layout. They are only ever read whole, and never change."""

    name = models.SlugField(unique=True)
    owner = models.ForeignKey(
        User, models.PROTECT, null=True, help_text="Without one, every account may use it."
    )
    noun = models.CharField(max_length=LONGEST_NOUN, default="item", help_text="What one item is called.")
    factors = models.JSONField(default=list, help_text="Pairs of a context factor and its conditions.")
    credit = models.TextField(blank=True)
    summary = models.TextField(help_text="A study.summaries.Summary, as JSON.")
    ratings_csv = models.TextField()
    items_csv = models.TextField()
    digest = models.CharField(max_length=64)
    imported_at = models.DateTimeField(default=timezone.now)


class ItemImage(models.Model):
    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="images")
    key = models.CharField(max_length=32, db_index=True, help_text="The secret part of its address.")
    content = models.BinaryField()


class Upload(models.Model):
    """Files that wait to be imported. They are kept here because a worker may be on another machine."""

    owner = models.ForeignKey(User, models.CASCADE)
    ratings_name = models.CharField(max_length=255)
    ratings = models.BinaryField(help_text="A table, or a zip.")
    items_name = models.CharField(max_length=255, blank=True)
    items = models.BinaryField(default=b"")
    uploaded_at = models.DateTimeField(default=timezone.now)
