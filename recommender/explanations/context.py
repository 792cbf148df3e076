"""Context-aware: the situation that the list was ranked for."""

import numpy as np

from recommender.explanations.claims import Claim, Explanation
from recommender.explanations.facts import Case, Facts


def context_claims(facts: Facts, case: Case) -> list[Claim]:
    def explain(item: int) -> Explanation:
        # It promises no liking, which would be false for someone whose every prediction is low.
        return Explanation(
            f"We recommend {case.wording.this} for times when {case.wording.situation}.",
            {"situation": dict(case.situation)},
        )

    return [Claim(np.full(len(facts.item_ids), bool(case.situation)), explain)]
