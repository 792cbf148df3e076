"""Simu: what people who rate like the participant made of the item."""

import numpy as np

from recommender.arrays import Floats, Indices, Mask, settled
from recommender.explanations.claims import Claim, Explanation, once_a_case
from recommender.explanations.facts import Case, Facts

# Neighbours are ordered as if each also missed by a point on this many more items,
# so that agreeing well on many items beats agreeing perfectly on few.
DOUBTFUL_ITEMS = 2


@once_a_case
def neighbour_claims(facts: Facts, case: Case) -> list[Claim]:
    settings, wording = facts.settings, case.wording
    overlaps, gaps = _compare_with_everyone(facts, case)
    distances = settled((gaps * overlaps + DOUBTFUL_ITEMS) / (overlaps + DOUBTFUL_ITEMS))

    def say(sentence: str, mean: float) -> str:
        return wording.say(sentence, rating=wording.on_scale(wording.mean(mean), facts.scale))

    def agreeing(min_overlap: int, max_gap: float, at_least: int, fallback: str | None = None) -> Claim:
        eligible = (overlaps >= min_overlap) & (gaps <= max_gap)

        def explain(item: int) -> Explanation:
            users, values = _opinions_among(facts, item, eligible)
            closest = np.argsort(distances[users], kind="stable")[: settings.max_neighbours]
            users, mean = users[closest], float(values[closest].mean())
            return Explanation(
                say("neighbours", mean),
                {
                    "raters": len(users),
                    "mean": mean,
                    "neighbours": [facts.user_ids[user] for user in users],
                    "smallest_overlap": int(overlaps[users].min()),
                    "largest_gap": float(gaps[users].max()),
                },
            )

        return Claim(_raters_among(facts, eligible) >= at_least, explain, fallback)

    def explain_by_overlap(item: int) -> Explanation:
        _, values = _opinions_among(facts, item, overlaps > 0)
        mean = float(values.mean())
        return Explanation(
            say("co_raters", mean),
            {"raters": len(values), "mean": mean, "rated_any_of": [facts.item_ids[i] for i in case.items]},
        )

    fewest = settings.relaxed_min_neighbours
    return [
        agreeing(settings.min_overlap, settings.max_gap, settings.min_neighbours),
        agreeing(settings.relaxed_min_overlap, settings.relaxed_max_gap, fewest, "loose_neighbours"),
        Claim(_raters_among(facts, overlaps > 0) >= fewest, explain_by_overlap, "no_neighbours"),
    ]


def _compare_with_everyone(facts: Facts, case: Case) -> tuple[Indices, Floats]:
    """For each user, how many of the participant's items they rated, and their mean difference out of 5.

    A correlation would be undefined for a participant who gives every item the same rating.
    """
    overlaps = np.zeros(len(facts.user_ids), dtype=np.intp)
    differences = np.zeros(len(facts.user_ids))
    for item, own in zip(case.items, case.values, strict=True):
        users, values = facts.opinions_of(item)
        overlaps[users] += 1
        differences[users] += np.abs(facts.scale.to_five(values) - own)
    return overlaps, settled(differences / np.maximum(overlaps, 1))


def _raters_among(facts: Facts, eligible: Mask) -> Indices:
    return np.bincount(facts.leanings[np.flatnonzero(eligible)].indices, minlength=len(facts.item_ids))


def _opinions_among(facts: Facts, item: int, eligible: Mask) -> tuple[Indices, Floats]:
    users, values = facts.opinions_of(item)
    return users[eligible[users]], values[eligible[users]]
