"""Content: someone who made the item."""

from recommender.explanations.claims import Claim, Explanation
from recommender.explanations.facts import Case, Facts
from recommender.explanations.people import Credit

VERBS = {"director": "was directed by", "co-director": "was co-directed by", "actor": "stars"}


def content_claims(facts: Facts, case: Case) -> list[Claim]:
    def liked_with(credit: Credit) -> list[str]:
        return [
            facts.item_ids[item]
            for item in case.items[case.values >= facts.settings.liked_rating]
            if any(other.name == credit.name for other in facts.credits[item])
        ]

    def explain(item: int) -> Explanation:
        # On a tie the first credit wins: the director, or failing that the first-billed actor.
        credit = max(facts.nameable[item], key=lambda credit: len(liked_with(credit)))
        full_stop = "" if credit.name.endswith(".") else "."
        return Explanation(
            f"{case.wording.this.capitalize()} {VERBS[credit.role]} {credit.name}{full_stop}",
            {"person": credit.name, "role": credit.role, "liked_with_person": liked_with(credit)},
        )

    return [Claim(facts.has_person, explain)]
