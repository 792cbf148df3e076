"""Who may see and do what."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from questionnaire.models import Dataset, Invitation, Membership, Role, Study
from questionnaire.study.drafting import StudyError
from questionnaire.study.log import log

INVITATION_LASTS = timedelta(days=7)


def datasets_of(user: User) -> QuerySet[Dataset]:
    return Dataset.objects.filter(Q(owner=None) | Q(owner=user)).defer("ratings_csv", "items_csv")


def datasets_for(user: User, study: Study) -> QuerySet[Dataset]:
    """An editor can keep a study's data set, whoever owns that."""
    return datasets_of(user) | Dataset.objects.filter(pk=study.dataset_id)


def check_may_copy(user: User, study: Study) -> None:
    """A copy of the study or its data would keep that data within their reach after they left the team."""
    if not datasets_of(user).filter(pk=study.dataset_id).exists():
        raise StudyError("This study runs on a private data set, so only its uploader can copy it.")


def roles_of(user: User) -> dict[int, Role]:
    """By study. One that nobody owns came from the command line, and belongs to the administrators."""
    roles = {
        study: Role(role) for study, role in Membership.objects.filter(user=user).values_list("study", "role")
    }
    if user.is_superuser:
        unowned = Study.objects.exclude(memberships__role=Role.OWNER)
        roles |= dict.fromkeys(unowned.values_list("pk", flat=True), Role.OWNER)
    return roles


def invite(study: Study, invitee: str, role: Role, actor: str) -> None:
    expires_at = timezone.now() + INVITATION_LASTS
    study.invitations.create(invitee=invitee, role=role, key=secrets.token_hex(16), expires_at=expires_at)
    log(study.pk, actor, f"Invited {invitee} as {role.label.lower()}")


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


@transaction.atomic
def accept(invitation: Invitation, user: User) -> bool:
    """Use it up, and say whether it was still there. It never lowers a role. A new `user` is saved."""
    deleted, _ = open_invitations().filter(pk=invitation.pk).delete()
    if not deleted:
        return False
    user.save()
    if roles_of(user).get(invitation.study_id, 0) < invitation.role:
        Membership.objects.update_or_create(
            study=invitation.study, user=user, defaults={"role": invitation.role}
        )
    log(invitation.study_id, user.username, f"Accepted the invitation for {invitation.invitee}")
    return True
