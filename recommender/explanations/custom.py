"""A researcher's own styles: a template, a table of texts, or a function from another package."""

import logging
from importlib.metadata import EntryPoint

from recommender.explanations.claims import Claim, Explanation, covered
from recommender.explanations.evidence import SOURCES, Evidence, column_for, parts_of
from recommender.explanations.facts import Case, Facts
from recommender.styles import COLUMN

logger = logging.getLogger(__name__)


def template_claims(template: str, facts: Facts, case: Case) -> list[Claim]:
    """First the items with the usual evidence for every placeholder, then those with relaxed evidence."""
    names = parts_of(template)[1::2]
    usual = facts.for_all("situation" not in names or bool(case.wording.situation))
    for name in names:
        if name.startswith(COLUMN):
            usual &= facts.filled[column_for(facts, name)]
    relaxed = usual.copy()
    for source in {SOURCES[name] for name in names if name in SOURCES}:
        claims = source.claims(facts, case)
        usual &= claims[0].holds_for
        relaxed &= covered(claims)

    def explain(item: int) -> Explanation | None:
        evidence = Evidence(facts, case, item)
        return evidence.behind(evidence.say(template))

    return [Claim(usual, explain), Claim(relaxed, explain)]


def text_claims(texts: dict[str, str], facts: Facts, case: Case) -> list[Claim]:
    has_text = facts.for_all(False)
    has_text[[facts.item_numbers[item] for item in texts]] = True
    return [Claim(has_text, lambda item: Explanation(texts[facts.item_ids[item]].strip(), {}))]


def plugin_claims(plugin: EntryPoint, facts: Facts, case: Case) -> list[Claim]:
    """A function that raises is not asked again about this participant, who can still go on."""

    def explain(item: int) -> Explanation | None:
        if plugin.name in case.failures:
            return None
        evidence = Evidence(facts, case, item)
        try:
            return evidence.behind(plugin.load()(evidence))
        except Exception as error:
            logger.exception("The style “%s” failed on item %s", plugin.name, evidence.item)
            case.failures[plugin.name] = f"{type(error).__name__}: {error}"
            return None

    return [Claim(facts.for_all(True), explain)]
