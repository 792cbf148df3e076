"""The paper's method: keep the ratings from like situations, then score from those (step 6).

A person's ratings depart from the items' levels by their leniency, their taste and noise. Two items
share taste when the same people like both, or when their attributes are alike.

Large products use `einsum`, not `@`: on a busy server, waking BLAS's threads costs far more than the sums.
"""

import numpy as np

from recommender.arrays import Indices
from recommender.attributes import describe_items
from recommender.prefiltering import fit_prefilter
from recommender.scorers.base import History, Scorer, Scores
from recommender.scorers.biases import fit_biases
from recommender.scorers.taste import fit_tastes
from recommender.scorers.training import Training


class Prefiltered(Scorer):
    def __init__(self, training: Training) -> None:
        super().__init__(training)
        settings = training.settings
        self.attributes = describe_items(training.dataset.items, settings)
        self.prefilter = fit_prefilter(training, self.attributes)
        self.biases = fit_biases(training.ratings, settings.damping)
        # The variances in the settings are in a participant's points, so the tastes must be too.
        residuals = self.biases.residuals / training.scale.point
        self.tastes = fit_tastes(training.ratings, residuals, settings.taste_dimensions)

    def score_history(self, history: History, target: Indices) -> Scores:
        settings, vectors = self.training.settings, self.attributes.vectors
        local, own = (
            self.prefilter.local_ratings(target),
            self.prefilter.own_ratings(history.conditions, target),
        )
        levels = self.biases.local_levels(local.kept)
        items, values = history.items[own.kept], history.values[own.kept]
        tastes, features = self.tastes[items], vectors[items]
        observed = (
            settings.leniency_variance
            + settings.taste_weight * tastes @ tastes.T
            + settings.attribute_variance * (features @ features.T).toarray()
            + settings.noise_variance * np.eye(len(items))
        )
        weights = np.linalg.solve(observed, values - levels[items])
        scores = (
            levels
            + settings.leniency_variance * weights.sum()
            + settings.taste_weight * np.einsum("id,d->i", self.tastes, weights @ tastes)
            + settings.attribute_variance * (vectors @ (weights @ features))
        )
        evidence = {
            "local_ratings": int(local.kept.sum()),
            "local_threshold": local.threshold,
            "own_ratings": int(own.kept.sum()),
            "own_threshold": own.threshold,
        }
        selections = {"few_local_ratings": local, "few_own_ratings": own}
        widened = [fallback for fallback, selection in selections.items() if selection.widened]
        rated_locally = np.bincount(self.training.ratings.items[local.kept], minlength=len(levels)) > 0
        return Scores(scores, rated_locally, evidence, widened)

    def describe(self) -> str:
        levels = "each item's mean rating"
        if self.prefilter.has_context:
            levels = "each item's mean among the kept ratings (shrunk towards its overall mean)"
        rank = self.training.settings.taste_dimensions
        covariance = f"an item covariance of rank up to {rank} from all ratings"
        sources = f"{levels} and {covariance}"
        if self.attributes.weights:
            sources = f"{levels}, {covariance} and the items' attributes"
        return (
            f"{self._use_of_context()} Items were then ranked by a Gaussian process that combines "
            f"{sources} with the participant's ratings."
        )

    def _use_of_context(self) -> str:
        settings, prefilter = self.training.settings, self.prefilter
        if not prefilter.factors:
            return "The study used no context."
        if not prefilter.has_context:
            return (
                "The data set has no usable context, so context acted only through the participant's own "
                "ratings. Those were pre-filtered to the ones whose situation shared at least "
                f"{settings.situation_threshold:.0%} of the target situation's conditions "
                f"(or the closest, to keep at least {settings.min_own_ratings})."
            )
        absent = [factor.name for factor in prefilter.factors if not factor.in_data]
        caveat = f"; {', '.join(absent)} acted only through the participant's own ratings" if absent else ""
        clusters = prefilter.clusters
        scope = f"in each of {clusters} item clusters (Ward's method)" if clusters > 1 else "of all items"
        return (
            f"The method was contextual pre-filtering{caveat}. Each condition was described by its Pearson "
            f"correlation with the ratings {scope}, and ratings were kept when their situation had a cosine "
            f"of at least {settings.situation_threshold:g} with the target situation (or the closest, to "
            f"keep at least {settings.min_local_ratings} of the data set's and {settings.min_own_ratings} "
            "of the participant's)."
        )
