"""Simi: the item resembles one that the participant rated, by their attributes or else by their ratings."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recommender.arrays import Floats, Mask, settled
from recommender.explanations.claims import Claim, Explanation, once_a_case
from recommender.explanations.facts import Case, Facts

# When attributes find this many items, which is more than any study shows, ratings are not compared.
PLENTY = 200
# This many of an item's raters are enough to compare it with others, however large the data.
MOST_RATERS = 100
# A cosine is shrunk as if this many more people had shown no link between the two items.
DOUBTFUL_RATERS = 5
# Lets a similarity exactly on a threshold pass it.
SLACK = 1e-9


@once_a_case
def similarity_claims(facts: Facts, case: Case) -> list[Claim]:
    """Arrays here have a row for each of the participant's items, and a column for every item."""
    settings = facts.settings
    liked = (case.values >= settings.liked_rating)[:, np.newaxis]

    def resembling(
        similarity: Floats, grounds: Callable[[int, int], dict[str, Any]]
    ) -> Callable[[Mask, str, str | None], Claim]:
        def claim(matches: Mask, sentence: str, fallback: str | None) -> Claim:
            def explain(item: int) -> Explanation:
                closeness = settled(similarity[:, item]).tolist()
                rows = np.flatnonzero(matches[:, item]).tolist()
                best = max(rows, key=lambda row: (case.values[row], closeness[row]))
                evidence = {
                    "similar_to": facts.item_ids[case.items[best]],
                    "own_rating": int(case.values[best]),
                    "similarity": closeness[best],
                }
                return Explanation(case.wording.say(sentence), evidence | grounds(best, item))

            return Claim(np.asarray(matches.any(axis=0)), explain, fallback)

        return claim

    claims = []
    if facts.attributes.weights:
        similarity = np.ascontiguousarray(facts.attributes.similarity_to(case.items).T)
        claim = resembling(
            similarity, lambda row, item: {"shared": facts.attributes.shared(item, case.items[row])}
        )
        close = similarity >= settings.min_similarity - SLACK
        claims = [
            claim(close & liked, "similar", None),
            claim(close, "similar", "similar_to_unliked"),
            claim(
                similarity >= settings.relaxed_min_similarity - SLACK, "loosely_similar", "weak_similarity"
            ),
        ]
        if claims[-1].holds_for.sum() >= PLENTY + len(case.items):
            return claims

    cosines, raters = _compare_ratings(facts, case)
    claim = resembling(cosines, lambda row, item: {"raters_of_both": int(raters[row, item])})
    alike = (cosines >= settings.min_rating_similarity - SLACK) & (raters >= settings.min_ratings)
    if claims:
        claims.append(claim(alike, "rated_alike", "similar_by_ratings"))
    else:
        claims = [
            claim(alike & liked, "rated_alike", None),
            claim(alike, "rated_alike", "similar_to_unliked"),
        ]
    return [*claims, claim(raters >= settings.relaxed_min_ratings, "rated_together", "rated_together")]


def _compare_ratings(facts: Facts, case: Case) -> tuple[Floats, NDArray[np.int16]]:
    """The adjusted cosine of two items over the people who rated both, shrunk, and how many those are."""
    cosines = np.zeros((len(case.items), len(facts.item_ids)))
    raters = np.zeros(cosines.shape, dtype=np.int16)
    fewest = min(facts.settings.min_ratings, facts.settings.relaxed_min_ratings)
    for row, item in enumerate(case.items):
        theirs = facts.leanings[facts.opinions_of(item)[0][:MOST_RATERS]]
        own = np.repeat(theirs.data[theirs.indices == item], np.diff(theirs.indptr))
        counts = np.bincount(theirs.indices)
        others = np.flatnonzero(counts >= fewest)
        products, own_squares, squares = (
            np.bincount(theirs.indices, terms)[others]
            for terms in (own * theirs.data, own**2, theirs.data**2)
        )
        both = raters[row, others] = counts[others]
        lengths = np.sqrt(own_squares * squares) * (both + DOUBTFUL_RATERS)
        cosines[row, others] = products * both / np.where(lengths > 0, lengths, 1)
    return cosines, raters
