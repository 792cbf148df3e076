"""Context-aware, Hybrid and the control: a recommendation with the situation, with more, or with nothing."""

from dataclasses import replace
from functools import partial

from recommender.explanations.claims import Claim, Explanation
from recommender.explanations.content import content_claims
from recommender.explanations.facts import Case, Facts


def control_claims(facts: Facts, case: Case) -> list[Claim]:
    return [Claim(facts.for_all(True), lambda item: Explanation(case.wording.say("control"), {}))]


def context_claims(facts: Facts, case: Case) -> list[Claim]:
    # It promises no liking, which would be false for someone whose every prediction is low.
    said = Explanation(case.wording.say("context"), {"situation": case.situation})
    return [Claim(facts.for_all(bool(case.wording.situation)), lambda item: said)]


def hybrid_claims(facts: Facts, case: Case) -> list[Claim]:
    def explain(content: Claim, item: int) -> Explanation | None:
        said = content.explain(item)
        return said and Explanation(
            f"{said.sentence} {case.wording.say('and_context')}",
            said.evidence | {"situation": case.situation},
        )

    has_situation = bool(case.wording.situation)
    return [
        replace(content, holds_for=content.holds_for & has_situation, explain=partial(explain, content))
        for content in content_claims(facts, case)
    ]
