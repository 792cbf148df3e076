from django.db import models
from django.utils import timezone

from questionnaire.models.studies import Cohort


class Participant(models.Model):
    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="participants", db_index=False)
    token = models.CharField(max_length=32, unique=True, help_text="The secret in their link.")
    seed = models.BigIntegerField()
    to_rate = models.JSONField(help_text="An item and a situation for each rating page.")
    situation = models.JSONField(help_text="The target situation.")
    square_row = models.PositiveSmallIntegerField(null=True)
    planned_by = models.CharField(max_length=16, blank=True)
    planning_error = models.TextField(blank=True, help_text="Why the latest failed attempt to plan failed.")
    # From the recruiting service's link. Only the payment export shows them.
    panel_id = models.TextField(blank=True)
    panel_study = models.TextField(blank=True)
    panel_session = models.TextField(blank=True)
    # Reasons to leave them out of the analysis.
    excluded_by_rule = models.TextField(blank=True)
    excluded_by_hand = models.TextField(blank=True)
    consented_at = models.DateTimeField(default=timezone.now)
    ready_at = models.DateTimeField(null=True, help_text="When they had told all that recommending needs.")
    screened_out_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["cohort", "panel_id"], condition=~models.Q(panel_id=""), name="one_panel_id_a_cohort"
            )
        ]
        indexes = [
            # Holds all that balancing the square reads, which happens under a lock.
            models.Index(
                fields=["cohort", "square_row", "finished_at", "excluded_by_rule", "excluded_by_hand"],
                name="participant_square",
            ),
            models.Index(fields=["cohort", "finished_at"], name="participant_progress"),
            models.Index(
                fields=["ready_at"], condition=models.Q(square_row=None), name="participant_unplanned"
            ),
        ]

    @property
    def exclusion(self) -> str:
        return "; ".join(filter(None, [self.excluded_by_rule, self.excluded_by_hand]))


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


class SpentId(models.Model):
    """All that is left of someone who withdrew: enough to stop their panel id from starting afresh."""

    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, db_index=True, help_text="A keyed hash of the id.")
