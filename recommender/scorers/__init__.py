"""A scorer is fitted once, then scores any newcomer from their own few ratings."""

from typing import Protocol

from recommender.arrays import Floats, Indices, Mask


class Scorer(Protocol):
    def score(self, items: Indices, values: Floats, local: Mask) -> Floats:
        """Predict every item's rating for someone who gave `values` to `items`.

        `local` marks the fitted ratings that bear on the present situation. Threads share a scorer,
        so scoring changes nothing in it.
        """
        ...
