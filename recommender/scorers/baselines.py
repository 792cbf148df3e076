"""Plain methods that any recommender should beat. None of them uses context or attributes."""

import numpy as np

from recommender.arrays import Indices
from recommender.ratings import damped_means
from recommender.scorers.base import History, Scorer, Scores
from recommender.scorers.biases import fit_biases
from recommender.scorers.training import Training


class ContextFree(Scorer):
    def predict_history(self, history: History, items: Indices, targets: Indices) -> Scores:
        return super().predict_history(history, items, targets[:, :0])


class Mean(ContextFree):
    """It says nothing of any one item, so none of its scores counts as supported."""

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.mean = training.ratings.values.mean()

    def score_history(self, history: History, target: Indices) -> Scores:
        return Scores(np.full(len(self.rated), self.mean), np.zeros_like(self.rated))

    def describe(self) -> str:
        return (
            "Every item was scored by the mean of all ratings, so items kept the data set's order, "
            "whatever the participant's ratings and situation."
        )


class ItemMean(ContextFree):
    def __init__(self, training: Training) -> None:
        super().__init__(training)
        ratings, mean = training.ratings, training.ratings.values.mean()
        damping = training.settings.damping
        self.levels = mean + damped_means(ratings.items, ratings.values - mean, ratings.shape[1], damping)

    def score_history(self, history: History, target: Indices) -> Scores:
        return Scores(self.levels.copy(), self.rated)

    def describe(self) -> str:
        return (
            "Items were ranked by their mean rating, shrunk towards the overall mean by "
            f"{self.training.settings.damping:g} ratings' worth, "
            "whatever the participant's ratings and situation."
        )


class UserAndItemBiases(ContextFree):
    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.levels = fit_biases(training.ratings, training.settings.damping).levels

    def score_history(self, history: History, target: Indices) -> Scores:
        left = history.values - self.levels[history.items]
        leniency = damped_means(np.zeros_like(history.items), left, 1, self.training.settings.damping)
        return Scores(self.levels + leniency, self.rated)

    def describe(self) -> str:
        return (
            "Items were ranked by their mean rating, adjusted for each rater's leniency and shrunk towards "
            f"the overall mean by {self.training.settings.damping:g} ratings' worth. The participant's "
            "ratings moved every score alike, and the situation played no part."
        )
