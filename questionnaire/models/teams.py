from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from questionnaire.models.studies import Study


class Role(models.IntegerChoices):
    """Each may do all that the ones before it may."""

    VIEWER = 1
    EDITOR = 2
    OWNER = 3


class Membership(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE)
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_role_a_study")]


class Invitation(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    invitee = models.CharField(max_length=100, help_text="A reminder of whom it is for.")
    key = models.CharField(max_length=32, unique=True)
    expires_at = models.DateTimeField()


class LogEntry(models.Model):
    """A change, an export or a deletion. It outlives its study."""

    study = models.ForeignKey(Study, models.SET_NULL, null=True, related_name="log")
    actor = models.TextField()
    action = models.TextField()
    at = models.DateTimeField(default=timezone.now)
