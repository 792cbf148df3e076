"""A data set's own rating scale, and how a participant's 1 to 5 lies on it."""

import math
from dataclasses import dataclass
from typing import TypeVar

from recommender.arrays import Floats

Values = TypeVar("Values", float, Floats)

USUAL_TOPS = (1, 5, 10, 100)
# With fewer ratings than this, it may be chance that nobody used the top of the scale.
FEW_RATINGS = 50


@dataclass(frozen=True)
class Scale:
    """Data out of 5 needs no mapping, even with half stars. Any other scale is matched end to end."""

    lowest: float
    highest: float

    @property
    def is_out_of_five(self) -> bool:
        return self.highest == 5 and self.lowest >= 0

    @property
    def point(self) -> float:
        """The length on this scale of one of a participant's points."""
        return 1.0 if self.is_out_of_five else (self.highest - self.lowest) / 4

    def from_five(self, values: Values) -> Values:
        return values if self.is_out_of_five else self.lowest + (values - 1) * self.point

    def to_five(self, values: Values) -> Values:
        return values if self.is_out_of_five else 1 + (values - self.lowest) / self.point


def scale_of(values: Floats) -> Scale:
    """The scale that these ratings were given on, allowing for ends that nobody used."""
    least, most = float(values.min()), float(values.max())
    top = next((top for top in USUAL_TOPS if most <= top), math.inf)
    highest = top if most > 0.8 * top or (len(values) < FEW_RATINGS and top < math.inf) else math.ceil(most)
    if least < 0:
        lowest: float = -highest if -highest <= least <= -0.7 * highest else math.floor(least)
    elif 1 < highest < 100:
        lowest = 0 if least < 0.5 else min(least, 1)
    else:
        lowest = 0
    return Scale(float(lowest), float(max(highest, lowest + 1)))
