from django.db import models
from django.utils import timezone

from questionnaire.models.participants import Cohort
from questionnaire.models.studies import Study


class Occasion(models.TextChoices):
    NIGHTLY = "nightly", "Nightly"
    REQUESTED = "requested", "On request"
    # What the results pages show. Unlike the others, it is discarded once there is a newer one.
    LIVE = "live", "Live"


class Report(models.Model):
    """The analysis of everyone who had finished by `as_of`. It is owed until `built_at` is set."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="reports")
    cohort = models.CharField(max_length=16, choices=Cohort)
    occasion = models.CharField(max_length=16, choices=Occasion)
    as_of = models.DateTimeField()
    participants = models.PositiveIntegerField()
    settings = models.JSONField()
    # JSON, but kept as text: Postgres would reorder its keys.
    results = models.TextField(blank=True)
    methods = models.TextField(blank=True)
    error = models.TextField(blank=True)
    sent_at = models.DateTimeField(default=timezone.now)
    built_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["study", "cohort", "as_of"],
                condition=models.Q(occasion="nightly"),
                name="one_report_a_night",
            )
        ]

    @property
    def is_live(self) -> bool:
        return self.occasion == Occasion.LIVE
