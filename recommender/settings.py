"""The recommender's parameters. This module imports nothing heavy, so any page may use it."""

import math
from dataclasses import dataclass, field, fields
from typing import TypeVar

from recommender.scorers import DEFAULT_SCORER, check_scorer_name

Value = TypeVar("Value")


def setting(default: Value, help: str, *methods: str) -> Value:
    """A field with a description for forms. With no `methods`, it applies whatever the method."""
    return field(default=default, metadata={"help": help, "methods": methods})


@dataclass(frozen=True)
class Settings:
    """Numbers and text only, so that a study's protocol can store them as JSON.

    Ratings, gaps and variances are in a participant's points from 1 to 5, whatever the data set's scale.
    """

    method: str = setting(DEFAULT_SCORER, "The recommender that ranks the items.")

    pool_min_ratings: int = setting(20, "Participants rate items that at least this many people have rated.")
    min_pool_size: int = setting(30, "The fewest items that participants' ratings are drawn from.")
    max_pool_size: int = setting(500, "The most items that participants' ratings are drawn from.")

    main_attribute: str = setting("genres", "The attribute that counts most in the similarity of two items.")
    main_attribute_weight: float = setting(0.6, "Its share of the similarity. The others split the rest.")

    damping: float = setting(
        5.0, "How many ratings' worth a mean is shrunk by.", "prefiltering", "biases", "item_mean"
    )
    taste_dimensions: int = setting(
        20, "How many dimensions of taste are learned from the ratings.", "hybrid", "prefiltering"
    )

    own_context_share: float = setting(
        0.4, "How much of a person's ratings is put down to factors that the data set lacks.", "hybrid"
    )

    clusters: int = setting(8, "How many clusters the items are grouped into.", "prefiltering")
    situation_threshold: float = setting(
        0.5, "A rating is kept when its situation has this cosine with the target.", "prefiltering"
    )
    min_local_ratings: int = setting(100, "The fewest of the data set's ratings to keep.", "prefiltering")
    min_own_ratings: int = setting(3, "The fewest of the participant's ratings to keep.", "prefiltering")
    taste_weight: float = setting(0.75, "The weight of the tastes learned from the ratings.", "prefiltering")
    attribute_variance: float = setting(0.2, "The variance of a liking for attributes.", "prefiltering")
    leniency_variance: float = setting(0.2, "The variance of a person's leniency.", "prefiltering")
    noise_variance: float = setting(0.6, "The variance of a rating that nothing explains.", "prefiltering")

    # The evidence that a sentence needs. The relaxed values apply only as a recorded fallback.
    liked_rating: int = setting(4, "The lowest rating, from 1 to 5, that counts as liking an item.")
    min_ratings: int = setting(5, "The fewest raters behind an average or a percentage.")
    relaxed_min_ratings: int = setting(
        3, "As a fallback: the fewest raters behind an average or a percentage."
    )
    max_neighbours: int = setting(20, "The most similar people whose ratings are averaged.")
    min_neighbours: int = setting(3, "The fewest similar people who must have rated the item.")
    relaxed_min_neighbours: int = setting(
        2, "As a fallback: the fewest similar people who must have rated the item."
    )
    min_overlap: int = setting(3, "The fewest items that a similar person shares with the participant.")
    relaxed_min_overlap: int = setting(
        2, "As a fallback: the fewest items that a similar person shares with the participant."
    )
    max_gap: float = setting(0.75, "The most points that a similar person differs by, on average.")
    relaxed_max_gap: float = setting(
        1.0, "As a fallback: the most points that a similar person differs by, on average."
    )
    min_similarity: float = setting(0.5, "The least similarity at which two items are called similar.")
    relaxed_min_similarity: float = setting(
        0.3, "As a fallback: the least similarity at which two items are called similar."
    )
    min_rating_similarity: float = setting(0.2, "The same for items that are compared by their ratings.")

    def __post_init__(self) -> None:
        check_scorer_name(self.method)
        ranges: dict[str, tuple[float, float]] = {
            "main_attribute_weight": (0, 1),
            "taste_dimensions": (1, 100),
            "own_context_share": (0.001, 1),
            "situation_threshold": (-1, 1),
            "noise_variance": (0.01, math.inf),
            "liked_rating": (1, 5),
            "max_neighbours": (max(self.min_neighbours, self.relaxed_min_neighbours), math.inf),
            "min_similarity": (0.01, 1),
            "relaxed_min_similarity": (0.01, 1),
            "min_rating_similarity": (0.01, 1),
        }
        for each in fields(self):
            if each.type is str:
                continue
            lowest, highest = ranges.get(each.name, (1 if each.type is int else 0, math.inf))
            if not lowest <= getattr(self, each.name) <= highest:
                allowed = f"at least {lowest}" if highest == math.inf else f"from {lowest} to {highest}"
                raise ValueError(f"The setting {each.name} must be {allowed}.")
