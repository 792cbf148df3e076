"""The method in words, for a paper."""

from recommender.model import Model


def describe(model: Model) -> str:
    """A few sentences for a methods section, with only the settings that apply to this model."""
    users, items = len(model.facts.user_ids), int((model.facts.raters > 0).sum())
    return (
        f"Recommendations drew on {len(model.dataset.ratings):,} ratings of {items:,} items "
        f"by {users:,} people. {model.scorer.describe()} "
        "The best-ranked items that could truthfully carry every explanation style were paired with the "
        f"styles at random, and any fallback was recorded (model {model.version})."
    )
