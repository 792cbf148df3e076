"""The recommender's parameters. This module imports nothing heavy, so any page may use it."""

import math
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Settings:
    """Numbers and text only, so that a study's protocol can store them as JSON."""

    # The items that participants rate: those rated by enough people, within these bounds.
    pool_min_ratings: int = 20
    min_pool_size: int = 30
    max_pool_size: int = 500

    # This attribute's share of the similarity of two items. The others split the rest equally.
    main_attribute: str = "genres"
    main_attribute_weight: float = 0.6

    # Pre-filtering.
    clusters: int = 8
    situation_threshold: float = 0.5
    min_local_ratings: int = 100
    min_own_ratings: int = 3

    # The scorer. Variances are in squared rating points.
    damping: float = 5.0
    taste_dimensions: int = 20
    taste_weight: float = 0.75
    attribute_variance: float = 0.2
    leniency_variance: float = 0.2
    noise_variance: float = 0.6

    # The evidence that a sentence needs. The relaxed values apply only as a recorded fallback.
    liked_rating: int = 4
    min_ratings: int = 5
    relaxed_min_ratings: int = 3
    max_neighbours: int = 20
    min_neighbours: int = 3
    relaxed_min_neighbours: int = 2
    min_overlap: int = 3
    relaxed_min_overlap: int = 2
    max_gap: float = 0.75
    relaxed_max_gap: float = 1.0
    min_similarity: float = 0.5
    relaxed_min_similarity: float = 0.3

    def __post_init__(self) -> None:
        ranges: dict[str, tuple[float, float]] = {
            "main_attribute_weight": (0, 1),
            "situation_threshold": (-1, 1),
            "noise_variance": (0.01, math.inf),
            "liked_rating": (1, 5),
            "max_neighbours": (max(self.min_neighbours, self.relaxed_min_neighbours), math.inf),
            "min_similarity": (0.01, 1),
            "relaxed_min_similarity": (0.01, 1),
        }
        for field in fields(self):
            if field.type is str:
                continue
            lowest, highest = ranges.get(field.name, (1 if field.type is int else 0, math.inf))
            if not lowest <= getattr(self, field.name) <= highest:
                allowed = f"at least {lowest}" if highest == math.inf else f"from {lowest} to {highest}"
                raise ValueError(f"The setting {field.name} must be {allowed}.")
