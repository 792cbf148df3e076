from django.db import models
from django.utils import timezone

from questionnaire.models.datasets import Dataset


class State(models.TextChoices):
    DRAFT = "draft"
    PILOT = "pilot"
    OPEN = "open"
    PAUSED = "paused"
    CLOSED = "closed"


class Kind(models.TextChoices):
    REAL = "real"
    PILOT = "pilot"
    SIMULATED = "simulated"


class Study(models.Model):
    slug = models.SlugField(unique=True)
    state = models.CharField(max_length=16, choices=State, default=State.DRAFT)
    dataset = models.ForeignKey(Dataset, models.PROTECT)
    protocol = models.TextField(help_text="TOML. Only a draft's can change.")
    enrolling = models.ForeignKey(
        "Cohort", models.SET_NULL, null=True, related_name="+", help_text="Whom the public link adds to."
    )
    recruitment = models.JSONField(default=dict, help_text="No part of the protocol, so it may change.")
    created_at = models.DateTimeField(default=timezone.now)


class Cohort(models.Model):
    """Participants of one kind under one frozen protocol. No count, export or report mixes cohorts."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="cohorts")
    kind = models.CharField(max_length=16, choices=Kind)
    name = models.SlugField(help_text="Its kind, numbered from the second on.")
    dataset = models.ForeignKey(Dataset, models.PROTECT)
    protocol = models.TextField()
    rating_pool = models.JSONField(help_text="The items that participants may be asked to rate.")
    analysis_settings = models.JSONField(default=dict, help_text="What the researcher has chosen since.")
    frozen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="one_cohort_a_name")]
