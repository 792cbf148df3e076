"""How often the recommender had to depart from its usual method."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from questionnaire.models import Participant, Trial


@dataclass(frozen=True)
class FallbackUse:
    trials: int
    with_any: int
    by_code: dict[str, int]


def fallback_use(participants: QuerySet[Participant]) -> FallbackUse:
    trials = Trial.objects.filter(participant__in=participants)
    combinations = dict(trials.values_list("fallbacks").annotate(n=Count("*")))
    by_code: Counter[str] = Counter()
    for codes, count in combinations.items():
        by_code.update(dict.fromkeys(filter(None, codes.split("|")), count))
    total = sum(combinations.values())
    return FallbackUse(total, with_any=total - combinations.get("", 0), by_code=dict(sorted(by_code.items())))
