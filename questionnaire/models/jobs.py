from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Slow work that a researcher asked for in the dashboard. It is owed until `done_at` is set."""

    kind = models.CharField(max_length=32)
    owner = models.ForeignKey(User, models.CASCADE)
    arguments = models.JSONField()
    progress = models.FloatField(default=0)
    activity = models.TextField(blank=True)
    # JSON, but kept as text: Postgres would reorder its keys.
    result = models.TextField(blank=True)
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    ordered_at = models.DateTimeField(default=timezone.now)
    heard_at = models.DateTimeField(null=True, help_text="The last sign of life from whoever runs it.")
    done_at = models.DateTimeField(null=True)


class Heartbeat(models.Model):
    """One row, written by each sweep. A sweep takes the scheduler, Redis and a worker."""

    at = models.DateTimeField()
    error = models.TextField(blank=True, help_text="Why that sweep failed.")
