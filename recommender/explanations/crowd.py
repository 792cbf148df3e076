"""Avg and Per: what everyone made of the item."""

from collections.abc import Callable

from recommender.explanations.claims import Claim, Explanation
from recommender.explanations.facts import Case, Facts
from recommender.explanations.text import one_decimal, percent


def average_claims(facts: Facts, case: Case) -> list[Claim]:
    def explain(item: int) -> Explanation:
        _, values = facts.opinions_of(item)
        mean = float(values.mean())
        return Explanation(
            f"{case.wording.this.capitalize()} has an average rating of {one_decimal(mean)} out of 5.",
            {"raters": len(values), "mean": mean},
        )

    return _given_enough_raters(facts, explain)


def percentage_claims(facts: Facts, case: Case) -> list[Claim]:
    bar = facts.settings.liked_rating

    def explain(item: int) -> Explanation:
        _, values = facts.opinions_of(item)
        likers = int((values >= bar).sum())
        share = percent(likers, len(values))
        return Explanation(
            f"{share}% of people who rated {case.wording.this} gave it at least {bar} out of 5.",
            {"raters": len(values), "at_least": bar, "likers": likers, "percent": share},
        )

    return _given_enough_raters(facts, explain)


def _given_enough_raters(facts: Facts, explain: Callable[[int], Explanation]) -> list[Claim]:
    return [
        Claim(facts.raters >= facts.settings.min_ratings, explain),
        Claim(facts.raters >= facts.settings.relaxed_min_ratings, explain, "few_ratings"),
    ]
