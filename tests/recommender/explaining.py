"""Asking one style about one item."""

from recommender.explanations import style_for
from recommender.explanations.cases import case_of
from recommender.explanations.claims import explained
from recommender.planning import Rated, Wording, fit
from recommender.ranking import rank
from recommender.settings import Settings
from recommender.styles import StyleSpec
from tests.recommender.data import HAPPY, dataset_of, ratings_of

ENGLISH = Wording("this film", "you are happy")
FRENCH = Wording("cette chanson", "il pleut", "fr")


def explain(style, item, ratings=None, items=None, own=None, wording=ENGLISH, **settings):
    """The strongest thing that a style can say: its sentence, evidence and fallbacks, or None."""
    dataset = dataset_of(ratings or ratings_of(ann={item: 5}), items)
    model = fit(dataset, {}, Settings(method="mean", **settings))
    history = [Rated(rated, rating, {}) for rated, rating in (own or {}).items()]
    case = case_of(model, history, HAPPY, rank(model, history, {}), wording)
    claims = style_for(StyleSpec(style) if isinstance(style, str) else style).claims(model.facts, case)
    said = dict(explained(model.facts, claims)).get(model.item_numbers[item])
    return said and (said.sentence, said.evidence, "|".join(said.fallbacks) or None)


def crowd(*values):
    return ratings_of(**{f"u{n}": {"x": value} for n, value in enumerate(values)})


def template(text):
    return StyleSpec("Mine", "template", text)
