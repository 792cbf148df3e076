"""The one interface of every recommender. Ratings and scores are on the data set's own scale."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from recommender.arrays import Floats, Indices, Mask, rows_by_group
from recommender.scorers.training import UNKNOWN, Situation, Training, distinct_rows, number_conditions


@dataclass(frozen=True)
class History:
    """One person's ratings, with a row of numbered conditions for each. `user` is UNKNOWN for a newcomer."""

    items: Indices
    values: Floats
    conditions: Indices
    user: int = UNKNOWN


@dataclass(frozen=True)
class Scores:
    """Every value is finite. Where `supported` is false, the method had no evidence and fell back on a mean.

    `evidence` and `fallbacks` are stored with each recommendation that is made from these scores.
    """

    values: Floats
    supported: Mask
    evidence: dict[str, Any] = field(default_factory=dict)
    fallbacks: list[str] = field(default_factory=list)


class Scorer(ABC):
    """A subclass fits itself in `__init__`, and writes `score_history` and `describe`.

    Scorers are pickled, and threads share them, so nothing may change after `__init__`.
    An item's number is its row in the data set's items table.
    """

    def __init__(self, training: Training) -> None:
        self.training = training
        ratings = training.ratings
        self.rated: Mask = np.bincount(ratings.items, minlength=ratings.shape[1]) > 0
        self._rows_of = rows_by_group(ratings.users)
        self._user_numbers = {user: number for number, user in enumerate(ratings.user_ids)}

    @abstractmethod
    def score_history(self, history: History, target: Indices) -> Scores:
        """Score every item for this person, in the situation whose numbered conditions are `target`."""

    @abstractmethod
    def describe(self) -> str:
        """How items are ranked, in full sentences for a paper's methods section."""

    def predict_history(self, history: History, items: Indices, targets: Indices) -> Scores:
        """Score each of `items` in its own row of `targets`. Override this if there is a quicker way."""
        values, supported = np.zeros(len(items)), np.zeros(len(items), dtype=bool)
        situations, situation_of = distinct_rows(targets)
        for number, rows in rows_by_group(situation_of).items():
            scores = self.score_history(history, situations[number])
            values[rows], supported[rows] = scores.values[items[rows]], scores.supported[items[rows]]
        return Scores(values, supported)

    def score(
        self, items: Indices, values: Floats, situations: Sequence[Situation], target: Situation
    ) -> Scores:
        """Score every item for a newcomer. Scores may pass the scale's ends, so that the best do not tie."""
        history = History(items, values, self.training.number(situations))
        return self.score_history(history, self.training.number([target])[0])

    def score_user(self, user: str, target: Situation) -> Scores:
        """Score every item for a user of the training data. Anyone else is a newcomer with no ratings."""
        return self.score_history(self._history_of(user), self.training.number([target])[0])

    def predict(self, table: pd.DataFrame) -> Scores:
        """A rating within the scale for each row of `user`, `item` and any factors, known or not."""
        items = pd.Index(self.training.ratings.item_ids).get_indexer(pd.Index(table["item"]))
        targets = number_conditions(table, self.training.factors)
        users, user_ids = pd.factorize(table["user"])
        values, supported = np.zeros(len(table)), np.zeros(len(table), dtype=bool)
        for user, rows in rows_by_group(users).items():
            history = self._history_of(user_ids[user])
            listed, unlisted = rows[items[rows] != UNKNOWN], rows[items[rows] == UNKNOWN]
            scores = self.predict_history(history, items[listed], targets[listed])
            values[listed], supported[listed] = scores.values, scores.supported
            if len(unlisted):
                # Nothing is known of an item outside the catalogue, so it counts as an average one.
                values[unlisted] = self.score_history(history, self.training.number([{}])[0]).values.mean()
        return Scores(values.clip(self.training.scale.lowest, self.training.scale.highest), supported)

    def _history_of(self, user: str) -> History:
        number = self._user_numbers.get(user, UNKNOWN)
        rows = self._rows_of.get(number, np.zeros(0, dtype=np.intp))
        ratings = self.training.ratings
        return History(ratings.items[rows], ratings.values[rows], self.training.conditions[rows], number)
