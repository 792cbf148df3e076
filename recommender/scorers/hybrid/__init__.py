"""Context, item attributes and other people's tastes in one Gaussian process.

A rating is a sum of effects that everyone shares, effects of the person's own, and noise. The shared effects
are fitted once. A person's own follow from their ratings by one linear solve, whether they are new or not.
Inside, ratings are standardised, so nothing depends on their scale.
"""

from dataclasses import replace

import numpy as np
from scipy import linalg
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from recommender.arrays import Floats, Indices
from recommender.ratings import Ratings
from recommender.scorers.base import History, Scorer, Scores
from recommender.scorers.hybrid.features import LEVEL, item_features
from recommender.scorers.hybrid.learned import fold_of, learn_features
from recommender.scorers.hybrid.shared import Precision, fit_effects
from recommender.scorers.hybrid.terms import (
    PERSONAL,
    SHARED,
    Rows,
    column_variances,
    contexts_of,
    list_terms,
    matching,
    personal_covariance,
)
from recommender.scorers.hybrid.variances import Sample, draw_samples, fit_variances
from recommender.scorers.training import UNKNOWN, Training

# The solve is cubic in a person's ratings, so only their last this many count.
LONGEST_HISTORY = 3000
# With more ratings than this, the variances are fitted to samples.
MOST_EXACT = 2500
SAMPLES_BY_USER, SAMPLES_BY_ITEM, PERSONAL_SAMPLES = 8, 8, 32
# The solves are many and small. On a busy machine, BLAS's threads make them ten times slower.
THREADS = ThreadpoolController()


class Hybrid(Scorer):
    def __init__(self, training: Training) -> None:
        super().__init__(training)
        with THREADS.limit(limits=1):
            self._fit(training)

    def _fit(self, training: Training) -> None:
        ratings, settings = training.ratings, training.settings
        self.mean, self.spread = ratings.values.mean(), ratings.values.std() or training.scale.point
        values = (ratings.values - self.mean) / self.spread
        self.learned, learned_blocks = learn_features(
            replace(ratings, values=values), settings.taste_dimensions
        )
        self.features = item_features(training.dataset.items, learned_blocks)
        self.supported = self.features.related_to(self.rated)
        sizes = np.array([1, *map(len, training.factors.values())])
        self.first_slots = np.cumsum(sizes) - sizes
        block_of = self.features.block_of
        terms = list_terms(block_of, training.in_data, settings.own_context_share)

        # How closely a person follows the items' levels is left out: it would stand in for those levels.
        self.terms = [term for term in terms if term.blocks != [LEVEL]]
        exact = len(values) <= MOST_EXACT
        self._fit_variances([np.arange(len(values))] if exact else _samples_of_all_terms(ratings), values)

        shared = column_variances(self.terms, self.variances, block_of, SHARED)
        effects = fit_effects(
            self.features.matrix,
            shared[: self.features.matrix.shape[1]].repeat(sizes, axis=1),
            ratings.items,
            self._slots(training.conditions),
            values,
            Precision(ratings.users, lambda rows: self._covariance(self._training_rows(rows))),
        )
        # An unknown condition's slot is −1, which points at this last column of zeros.
        self.effects = np.pad(effects, ((0, 0), (0, 1)))

        if not exact:
            # A sample can barely tell personal effects from shared ones, which are now known.
            self.terms = [term for term in terms if term.personal]
            left = values - self._shared(ratings.items, training.conditions)
            self._fit_variances(draw_samples(ratings.users, ratings.items, PERSONAL_SAMPLES), left)

    def score_history(self, history: History, target: Indices) -> Scores:
        own, weights = self._learn(history)
        pulls = own.features.T @ (weights[:, None] * matching(own.contexts, contexts_of(target)))
        likings, tastes = np.split((pulls * self.personal).sum(axis=1), [self.features.matrix.shape[1]])
        scores = (
            self.effects[:, self._slots(target)].sum(axis=1)
            + self.features.matrix @ likings
            # On a busy server, waking BLAS's threads for `@` would cost far more than the sums.
            + np.einsum("id,d->i", self.learned[fold_of(np.array(history.user))], tastes)
        )
        return Scores(self.mean + self.spread * scores, self.supported)

    def predict_history(self, history: History, items: Indices, targets: Indices) -> Scores:
        own, weights = self._learn(history)
        wanted = self._rows(np.full(len(items), history.user), items, targets)
        scores = self._shared(items, targets) + personal_covariance(self.personal, wanted, own) @ weights
        return Scores(self.mean + self.spread * scores, self.supported[items])

    def describe(self) -> str:
        in_data = dict(zip(self.training.factors, self.training.in_data, strict=True))
        recorded, absent = (", ".join(f for f in in_data if in_data[f] == kind) for kind in (True, False))
        attributes = ", ".join(self.features.attributes)
        sentences = [
            "Items were ranked by a Gaussian process with effects that everyone shares and effects of the "
            "participant's own, inferred from their ratings. It drew on each item's ratings, and on which "
            "items the same people rated and liked.",
            attributes and f"It also used the items' attributes ({attributes}).",
            "Its variances were fitted to the data set by marginal likelihood, under a weak prior.",
            recorded and f"The situation ({recorded}) acted through both kinds of effect.",
            absent
            and f"The data set does not record {absent}, which acted only through the participant's own "
            "ratings: those given in matching conditions counted for more, by a fixed weight.",
            "" if in_data else "The study used no context.",
        ]
        return " ".join(filter(None, sentences))

    def _fit_variances(self, samples: list[Indices], values: Floats) -> None:
        block_of = self.features.block_of
        drawn = [Sample(self._training_rows(rows), values[rows], self.terms, block_of) for rows in samples]
        self.variances, self.noise = fit_variances(drawn, self.terms)
        self.personal = column_variances(self.terms, self.variances, block_of, PERSONAL)

    def _training_rows(self, rows: Indices) -> Rows:
        ratings = self.training.ratings
        return self._rows(ratings.users[rows], ratings.items[rows], self.training.conditions[rows])

    def _learn(self, history: History) -> tuple[Rows, Floats]:
        """A person's ratings, and the weight that each has in their own effects."""
        last = slice(-LONGEST_HISTORY, None)
        items, conditions = history.items[last], history.conditions[last]
        own = self._rows(np.full(len(items), history.user), items, conditions)
        left = (history.values[last] - self.mean) / self.spread - self._shared(items, conditions)
        with THREADS.limit(limits=1):
            return own, linalg.cho_solve(linalg.cho_factor(self._covariance(own)), left)

    def _rows(self, users: Indices, items: Indices, conditions: Indices) -> Rows:
        features = self.features.with_learned(items, self.learned[fold_of(users), items])
        return Rows(users, features, contexts_of(conditions))

    def _covariance(self, rows: Rows) -> Floats:
        return personal_covariance(self.personal, rows, rows) + self.noise * np.eye(len(rows.users))

    def _shared(self, items: Indices, conditions: Indices) -> Floats:
        return np.asarray(self.effects[items[:, None], self._slots(conditions)].sum(axis=1))

    def _slots(self, conditions: Indices) -> Indices:
        contexts = contexts_of(conditions)
        return np.where(contexts == UNKNOWN, UNKNOWN, contexts + self.first_slots)


def _samples_of_all_terms(ratings: Ratings) -> list[Indices]:
    """A few users' ratings show the personal terms, and a few items' ratings the shared ones."""
    by_user = draw_samples(ratings.users, ratings.items, SAMPLES_BY_USER)
    return by_user + draw_samples(ratings.items, ratings.users, SAMPLES_BY_ITEM)
