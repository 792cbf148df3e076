"""The order of the styles."""

from collections import Counter
from datetime import timedelta
from random import Random

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from questionnaire.models import Answer, Participant

ACTIVE_FOR = timedelta(minutes=30)


def williams_square(size: int) -> list[list[int]]:
    """Orders in which each style takes each position, and follows each other style, equally often."""
    zigzag = [(step + 1) // 2 if step % 2 else -step // 2 for step in range(size)]
    rows = [[(style + shift) % size for style in zigzag] for shift in range(size)]
    # With an odd size, carry-over balances only across the square and its mirror image.
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


def still_active(participants: QuerySet[Participant]) -> QuerySet[Participant]:
    since = timezone.now() - ACTIVE_FOR
    unfinished = participants.filter(finished_at=None)
    recent_answers = Answer.objects.filter(participant=OuterRef("pk"), answered_at__gt=since)
    return unfinished.filter(consented_at__gt=since) | unfinished.filter(Exists(recent_answers))


def least_filled_row(participant: Participant, rows: int) -> int:
    """Drop-outs give their row back, so the square is balanced among those who finish."""
    cohort = Participant.objects.filter(study_id=participant.study_id, cohort=participant.cohort)
    filled: Counter[int | None] = Counter()
    # Active first: someone who finishes between the two queries is then counted twice, not missed.
    for holders in (still_active(cohort), cohort.filter(finished_at__isnull=False)):
        filled.update(dict(holders.values_list("square_row").annotate(n=Count("*"))))
    fewest = min(filled[row] for row in range(rows))
    return Random(f"row {participant.seed}").choice([row for row in range(rows) if filled[row] == fewest])
