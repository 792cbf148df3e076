"""How fast one address may enrol. Each process counts for itself, in memory."""

from collections import Counter
from functools import lru_cache
from time import monotonic

from django.http import HttpRequest

from questionnaire.addresses import pseudonym_of

# Twice what a whole panel behind one address would need.
MOST_A_MINUTE = 2000


@lru_cache(maxsize=1)
def counts_in(minute: int) -> Counter[str]:
    """A new minute forgets the last."""
    return Counter()


def is_one_too_many(request: HttpRequest) -> bool:
    counts, visitor = counts_in(int(monotonic() // 60)), pseudonym_of(request)
    counts[visitor] += 1
    return counts[visitor] > MOST_A_MINUTE
