from django.db import models
from django.utils import timezone

from questionnaire.models.studies import Study


class Cohort(models.TextChoices):
    """Participants of different cohorts never share a count, a square, an export or a report."""

    REAL = "real"
    SIMULATED = "simulated"


class Participant(models.Model):
    study = models.ForeignKey(Study, models.PROTECT, related_name="participants", db_index=False)
    cohort = models.CharField(max_length=16, choices=Cohort)
    token = models.CharField(max_length=32, unique=True, help_text="The secret in their link.")
    seed = models.BigIntegerField()
    to_rate = models.JSONField(help_text="An item and a situation for each rating page.")
    situation = models.JSONField(help_text="The target situation.")
    square_row = models.PositiveSmallIntegerField(null=True)
    planned_by = models.CharField(max_length=16, blank=True)
    consented_at = models.DateTimeField(default=timezone.now)
    rated_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["study", "cohort", "finished_at", "square_row"], name="participant_progress"
            ),
            models.Index(
                fields=["rated_at"], condition=models.Q(square_row=None), name="participant_unplanned"
            ),
        ]


class Trial(models.Model):
    """A recommendation, with the exact sentence that explained it and the evidence for that sentence."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="trials", db_index=False)
    position = models.PositiveSmallIntegerField()
    style = models.TextField()
    item = models.TextField()
    sentence = models.TextField()
    evidence = models.JSONField()
    rank = models.PositiveIntegerField()
    predicted = models.FloatField()
    model_version = models.TextField()
    fallbacks = models.TextField(blank=True, help_text="Their codes, joined by |.")
    first_shown_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["participant", "position"], name="one_trial_a_position"),
            models.UniqueConstraint(fields=["participant", "item"], name="one_trial_an_item"),
        ]


class Answer(models.Model):
    """One answered page. It is written once and never updated."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="answers", db_index=False)
    step = models.CharField(max_length=16)
    position = models.PositiveSmallIntegerField()
    values = models.JSONField()
    timing = models.JSONField(null=True)
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["participant", "step", "position"], name="one_answer_a_page")
        ]
