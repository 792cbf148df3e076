"""A style turns evidence into a sentence, or declines."""

from recommender.explanations.claims import Style
from recommender.explanations.content import content_claims
from recommender.explanations.context import context_claims
from recommender.explanations.crowd import average_claims, percentage_claims
from recommender.explanations.neighbours import neighbour_claims
from recommender.explanations.similar import similarity_claims

STYLES: dict[str, Style] = {
    "Avg": Style(average_claims, needs="items that several people have rated"),
    "Per": Style(percentage_claims, needs="items that several people have rated"),
    "Simu": Style(neighbour_claims, needs="people who have rated many of the same items"),
    "Simi": Style(similarity_claims, needs="items that share attributes, such as genres"),
    "Content": Style(content_claims, needs="items with a “directors” or “cast” column filled in"),
    "Context-aware": Style(context_claims, needs="a study with at least one context factor"),
}
