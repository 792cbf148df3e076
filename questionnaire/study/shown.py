"""What participants were really shown."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, QuerySet

from questionnaire.models import Participant, Trial
from questionnaire.study.designs import Design
from questionnaire.study.fitting import model_for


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


def spread_of(design: Design, participants: QuerySet[Participant]) -> str:
    from recommender.evaluation.shown import what_was_shown

    trials = Trial.objects.filter(participant__in=participants).order_by("participant")
    lists = groupby(trials.values_list("participant", "item").iterator(), key=lambda row: row[0])
    shown = what_was_shown(model_for(design.protocol), ([item for _, item in rows] for _, rows in lists))
    sentence = (
        f"Participants were shown {shown.items:,} of the {shown.catalogue:,} {design.protocol.words.nouns} "
        f"(catalogue coverage {shown.catalogue_coverage:.1%})"
    )
    if shown.entropy is not None:
        sentence += (
            f", with an entropy of {shown.entropy:.2f} bits out of a possible {shown.most_entropy:.2f}"
        )
    if shown.intra_list_diversity is not None:
        sentence += f" and a mean intra-list diversity of {shown.intra_list_diversity:.2f}"
    return f"{sentence}."
