"""The method in words, for a paper."""

from recommender.model import Model


def describe(model: Model) -> str:
    """A few sentences for a methods section, with only the settings that apply to this model."""
    users, items = len(model.facts.user_ids), int((model.facts.raters > 0).sum())
    return (
        f"Recommendations drew on {len(model.dataset.ratings):,} ratings of {items:,} items "
        f"by {users:,} people{_use_of_context(model)}. "
        "Items were then ranked by a Gaussian process that combines "
        f"{_sources_of_scores(model)} with the participant's ratings. "
        "The best-ranked items that could truthfully carry every explanation style were paired with the "
        f"styles at random, and any fallback was recorded (model {model.version})."
    )


def _use_of_context(model: Model) -> str:
    settings = model.settings
    if not model.factors:
        return ", and the study used no context"
    if not model.has_context:
        return (
            ", which carry no usable context, so context acted only through the participant's own ratings. "
            "Those were pre-filtered to the ones whose situation shared at least "
            f"{settings.situation_threshold:.0%} of the target situation's conditions "
            f"(or the closest, to keep at least {settings.min_own_ratings})"
        )
    absent = [factor.name for factor in model.prefilter.factors if not factor.in_data]
    caveat = f"; {', '.join(absent)} acted only through the participant's own ratings" if absent else ""
    clusters = model.prefilter.clusters
    scope = f"in each of {clusters} item clusters (Ward's method)" if clusters > 1 else "of all items"
    return (
        f", with contextual pre-filtering{caveat}. Each condition was described by its Pearson correlation "
        f"with the ratings {scope}, and ratings were kept when their situation had a cosine of at least "
        f"{settings.situation_threshold:g} with the target situation (or the closest, to keep at least "
        f"{settings.min_local_ratings} of the data set's and {settings.min_own_ratings} of the participant's)"
    )


def _sources_of_scores(model: Model) -> str:
    levels = "each item's mean rating"
    if model.has_context:
        levels = "each item's mean among the kept ratings (shrunk towards its overall mean)"
    covariance = f"an item covariance of rank up to {model.settings.taste_dimensions} from all ratings"
    if model.facts.attributes.weights:
        return f"{levels}, {covariance} and the items' attributes"
    return f"{levels} and {covariance}"
