"""The fuzzy tree as a scikit-learn estimator."""

from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from analysis.multicriteria.baselines import Prediction
from analysis.multicriteria.memberships import Kind, levels_of, nearest, third
from analysis.multicriteria.results import TERMS, Rule
from analysis.multicriteria.rules import strongest_rules
from analysis.multicriteria.segments import find_segments
from analysis.multicriteria.tree import Growth, Split, grow, median_vote

Target = Literal["rating", "segments"]


class FuzzyTree(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Predicts an overall rating from criteria ratings. docs/multicriteria.md describes the method.

    With `target="rating"` the classes are the rating's levels, and the prediction is the median vote. With
    `"segments"` they are clusters of the criteria, and it is the mean rating of the one with most votes.
    """

    def __init__(
        self,
        kind: Kind = Growth.kind,
        split: Split = Growth.split,
        target: Target = "rating",
        max_depth: int = Growth.max_depth,
        min_rows: float = Growth.min_rows,
        refinements: int = Growth.refinements,
        random_state: int | None = 0,
    ) -> None:
        self.kind = kind
        self.split = split
        self.target = target
        self.max_depth = max_depth
        self.min_rows = min_rows
        self.refinements = refinements
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:  # noqa: N803
        for name, choices in (("kind", Kind), ("split", Split), ("target", Target)):
            if (choice := getattr(self, name)) not in get_args(choices):
                raise ValueError(
                    f"There is no {name} {choice!r}. Choose from {', '.join(get_args(choices))}."
                )
        criteria, overall = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        if self.target == "segments":
            segments = find_segments(criteria, np.random.default_rng(self.random_state))
            _, classes = np.unique(segments.of(criteria), return_inverse=True)
            self.ratings_ = np.bincount(classes, overall) / np.bincount(classes)
        else:
            self.ratings_ = levels_of(overall.astype(np.float64))
            classes = nearest(self.ratings_, overall)
        growth = Growth(self.kind, self.split, self.max_depth, self.min_rows, self.refinements)
        self.tree_ = grow(criteria, classes, growth)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:  # noqa: N803
        return self.predict_with_score(X).rating

    def predict_with_score(self, criteria: ArrayLike) -> Prediction:
        """The score is the mean vote. Rank by it to recommend."""
        check_is_fitted(self)
        votes = self.tree_.vote(validate_data(self, criteria, dtype=np.float64, reset=False))
        by_segment = self.target == "segments"
        rating = self.ratings_[votes.argmax(axis=1)] if by_segment else median_vote(votes, self.ratings_)
        return Prediction(rating, votes @ self.ratings_)

    def rules(self, limit: int = 6) -> list[Rule]:
        """The strongest first. Criteria are named after the columns of the data frame that was fitted."""
        check_is_fitted(self)
        names = list(getattr(self, "feature_names_in_", [f"x{n}" for n in range(self.n_features_in_)]))
        if self.target == "segments":
            places = np.arange(len(self.ratings_))
            return strongest_rules(self.tree_, names, [f"segment {n + 1}" for n in places], places, limit)
        terms = third(self.ratings_, (self.ratings_[0], self.ratings_[-1]))
        return strongest_rules(self.tree_, names, TERMS, terms, limit)
