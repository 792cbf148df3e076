from django.db import models

from questionnaire.models.studies import Cohort


class Occasion(models.TextChoices):
    NIGHTLY = "nightly", "Nightly"
    REQUESTED = "requested", "On request"
    # What the results pages show. Unlike the others, it is discarded once there is a newer one.
    LIVE = "live", "Live"


class Report(models.Model):
    """The analysis of everyone who had finished by `as_of`. It is owed until `built_at` is set."""

    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="reports")
    occasion = models.CharField(max_length=16, choices=Occasion)
    as_of = models.DateTimeField()
    participants = models.PositiveIntegerField(help_text="Those who had finished, excluded or not.")
    settings = models.JSONField()
    # JSON, but kept as text: Postgres would reorder its keys.
    results = models.TextField(blank=True)
    methods = models.TextField(blank=True)
    error = models.TextField(blank=True)
    withdrawals = models.PositiveIntegerField(default=0, help_text="How often it has had to be rebuilt.")
    sent_at = models.DateTimeField(null=True)
    built_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["cohort", "as_of"],
                condition=models.Q(occasion="nightly"),
                name="one_report_a_night",
            )
        ]

    @property
    def is_live(self) -> bool:
        return self.occasion == Occasion.LIVE
