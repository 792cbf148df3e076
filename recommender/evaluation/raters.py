"""Ratings for simulated participants, so that a recommender meets realistic opinions."""

import math
from random import Random

from recommender.model import Model


def real_rating(model: Model, item: str, rng: Random) -> int:
    """What one of the item's real raters gave it, from 1 to 5. An item that nobody rated gets the middle."""
    given = model.facts.opinions_of(model.item_numbers[item])[1]
    if not len(given):
        return 3
    return max(1, math.floor(model.scale.to_five(float(given[rng.randrange(len(given))])) + 0.5))
