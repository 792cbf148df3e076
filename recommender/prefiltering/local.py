"""Step 5: keep the ratings that were given in a situation like the target."""

from dataclasses import dataclass

import numpy as np

from recommender.arrays import Floats, Mask


@dataclass(frozen=True)
class Selection:
    """`threshold` is the cosine that really applied, or None where nothing could be compared."""

    kept: Mask
    threshold: float | None = None
    widened: bool = False


def keep_all(count: int) -> Selection:
    return Selection(np.ones(count, dtype=bool))


def keep_similar(cosines: Floats, threshold: float, at_least: int) -> Selection:
    """Lower the threshold only as far as it takes to keep `at_least` ratings, or all there are."""
    at_least = min(at_least, len(cosines))
    kept = cosines >= threshold
    if kept.sum() >= at_least:
        return Selection(kept, threshold)
    lowered = float(np.partition(cosines, -at_least)[-at_least])
    return Selection(cosines >= lowered, lowered, widened=True)
