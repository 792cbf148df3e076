"""A style turns evidence into a sentence, or declines."""

from functools import partial

from recommender.explanations.claims import Style
from recommender.explanations.content import content_claims
from recommender.explanations.context import context_claims, control_claims, hybrid_claims
from recommender.explanations.crowd import average_claims, percentage_claims
from recommender.explanations.custom import plugin_claims, template_claims, text_claims
from recommender.explanations.neighbours import neighbour_claims
from recommender.explanations.similar import similarity_claims
from recommender.styles import StyleSpec, installed_styles, kind_of

RATERS = "items that several people have rated"
ATTRIBUTE = "items with a director, a cast or another attribute, such as a genre"
FACTOR = "a study with at least one context factor"

STYLES: dict[str, Style] = {
    "Avg": Style(average_claims, RATERS),
    "Per": Style(percentage_claims, RATERS),
    "Simu": Style(neighbour_claims, "people who have rated many of the same items", personal=True),
    "Simi": Style(similarity_claims, "items that share attributes or raters", personal=True),
    "Content": Style(content_claims, ATTRIBUTE),
    "Context-aware": Style(context_claims, FACTOR),
    "None": Style(control_claims, "enough items"),
    "Hybrid": Style(hybrid_claims, f"{ATTRIBUTE}, and {FACTOR}"),
}


def style_for(spec: StyleSpec) -> Style:
    kind = kind_of(spec)
    if kind == "template":
        needs = "items with evidence for every placeholder, whose title the sentence does not give away"
        return Style(partial(template_claims, spec.template), needs)
    if kind == "texts":
        return Style(
            partial(text_claims, spec.texts), "texts for enough items, which do not contain the item's title"
        )
    if kind in STYLES:
        return STYLES[kind]
    return Style(partial(plugin_claims, installed_styles()[kind]), "items that it returns a sentence for")
