"""Simi: the item resembles one that the participant rated."""

import numpy as np

from recommender.arrays import Mask, settled
from recommender.explanations.claims import Claim, Explanation
from recommender.explanations.facts import Case, Facts


def similarity_claims(facts: Facts, case: Case) -> list[Claim]:
    settings = facts.settings
    similarity = settled(facts.attributes.similarity_to(case.items))
    liked = case.values >= settings.liked_rating

    def resembling(matches: Mask, relation: str, fallback: str | None = None) -> Claim:
        def explain(item: int) -> Explanation:
            best = max(np.flatnonzero(matches[item]), key=lambda n: (case.values[n], similarity[item, n]))
            return Explanation(
                f"{case.wording.this.capitalize()} {relation} one you rated earlier.",
                {
                    "similar_to": facts.item_ids[case.items[best]],
                    "own_rating": int(case.values[best]),
                    "similarity": float(similarity[item, best]),
                    "shared": facts.attributes.shared(item, case.items[best]),
                },
            )

        return Claim(np.asarray(matches.any(axis=1)), explain, fallback)

    close = similarity >= settings.min_similarity
    loose = similarity >= settings.relaxed_min_similarity
    return [
        resembling(close & liked, "is similar to"),
        resembling(close, "is similar to", "similar_to_unliked"),
        resembling(loose, "has something in common with", "weak_similarity"),
    ]
