"""Who may see what."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from questionnaire.models import Dataset


def datasets_of(user: User) -> QuerySet[Dataset]:
    return Dataset.objects.filter(Q(owner=None) | Q(owner=user)).defer("ratings_csv", "items_csv")
