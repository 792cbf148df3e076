"""Avg and Per: what everyone made of the item."""

from collections.abc import Callable

from recommender.explanations.claims import Claim, Explanation, once_a_case
from recommender.explanations.facts import Case, Facts
from recommender.explanations.text import percent


@once_a_case
def average_claims(facts: Facts, case: Case) -> list[Claim]:
    wording = case.wording

    def explain(item: int) -> Explanation:
        _, values = facts.opinions_of(item)
        mean = float(values.mean())
        return Explanation(
            wording.say("average", rating=wording.on_scale(wording.mean(mean), facts.scale)),
            {"raters": len(values), "mean": mean},
        )

    return _given_enough_raters(facts, explain)


@once_a_case
def percentage_claims(facts: Facts, case: Case) -> list[Claim]:
    wording, bar = case.wording, facts.liked_rating

    def explain(item: int) -> Explanation:
        _, values = facts.opinions_of(item)
        likers = int((values >= bar).sum())
        share = percent(likers, len(values))
        return Explanation(
            wording.say(
                "percentage", percent=share, rating=wording.on_scale(wording.point(bar), facts.scale)
            ),
            {"raters": len(values), "at_least": bar, "likers": likers, "percent": share},
        )

    return _given_enough_raters(facts, explain)


def _given_enough_raters(facts: Facts, explain: Callable[[int], Explanation]) -> list[Claim]:
    return [
        Claim(facts.raters >= facts.settings.min_ratings, explain),
        Claim(facts.raters >= facts.settings.relaxed_min_ratings, explain, "few_ratings"),
    ]
