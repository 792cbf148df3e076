"""Who is marked in the `excluded` column, and why."""

import unicodedata
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from analysis.columns import read_labels
from analysis.numeric import Flags
from analysis.results import NOT_EXCLUDED, Excluded

ONLY_MARKED = {"1", "1.0", "true", "yes", "y", "x", "vrai", "oui"}
NO_REASON = "no reason given"
OTHER_REASONS = "other reasons"
MOST_REASONS = 10
LONGEST_REASON = 200


def find_exclusions(participants: "pd.Series[Any]", marks: "pd.Series[Any]") -> tuple[Flags, list[Excluded]]:
    """The rows of everyone who is marked on any row, and how many people that is for each reason."""
    codes, texts = read_labels(marks)
    reasons = np.array([*map(_reason, texts), ""], dtype=object)[codes]
    is_marked = reasons != ""
    if not is_marked.any():
        return is_marked, []
    people = read_labels(participants).codes
    is_marked &= people >= 0
    given: dict[int, set[str]] = {}
    for person, reason in zip(people[is_marked].tolist(), reasons[is_marked], strict=True):
        given.setdefault(person, set()).add(reason)
    counts = Counter(_one_reason(each) for each in given.values())
    groups = [Excluded(n, reason) for reason, n in sorted(counts.items(), key=lambda pair: (-pair[1], pair))]
    if len(groups) > MOST_REASONS:
        rest = sum(group.participants for group in groups[MOST_REASONS - 1 :])
        groups[MOST_REASONS - 1 :] = [Excluded(rest, OTHER_REASONS)]
    return np.isin(people, list(given)), groups


def _reason(mark: str) -> str:
    if mark.casefold() in NOT_EXCLUDED:
        return ""
    return (
        NO_REASON if mark.casefold() in ONLY_MARKED else " ".join(unicodedata.normalize("NFC", mark).split())
    )


def _one_reason(reasons: set[str]) -> str:
    """Sorted, so that the order of a participant's rows does not matter."""
    text = "; ".join(sorted(reasons - {NO_REASON})) or NO_REASON
    return text if len(text) <= LONGEST_REASON else f"{text[:LONGEST_REASON]}…"
