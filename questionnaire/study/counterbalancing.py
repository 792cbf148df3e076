"""The order of the styles."""

from collections import Counter
from random import Random

from django.db.models import Count, QuerySet

from questionnaire.models import Participant
from questionnaire.study.cohorts import INCLUDED, finishers, still_active


def williams_square(size: int) -> list[list[int]]:
    """Orders in which each style takes each position, and follows each other style, equally often."""
    zigzag = [(step + 1) // 2 if step % 2 else -step // 2 for step in range(size)]
    rows = [[(style + shift) % size for style in zigzag] for shift in range(size)]
    # With an odd size, carry-over balances only across the square and its mirror image.
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


def trial_order(styles: int, rounds: int, row: int) -> list[int]:
    """Indices into the styles repeated `rounds` times. Each round takes the square's next row."""
    square = williams_square(styles)
    return [turn * styles + style for turn in range(rounds) for style in square[(row + turn) % len(square)]]


def rows_held(participants: QuerySet[Participant]) -> Counter[int | None]:
    return Counter(dict(participants.filter(INCLUDED).values_list("square_row").annotate(n=Count("*"))))


def least_filled_row(participant: Participant, styles: int) -> int:
    """Drop-outs and the excluded give their row back, so the square is balanced among those analysed."""
    # Active first: someone who finishes between the two queries is then counted twice, not missed.
    filled = rows_held(still_active(participant.cohort_id)) + rows_held(finishers(participant.cohort_id))
    rows = range(len(williams_square(styles)))
    fewest = min(filled[row] for row in rows)
    return Random(f"row {participant.seed}").choice([row for row in rows if filled[row] == fewest])
