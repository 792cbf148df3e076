"""Seeded folds and samples."""

import numpy as np

from analysis.numeric import Flags, Integers


def held_out(groups: Integers, folds: int, random: np.random.Generator) -> list[Flags]:
    """Each fold's rows. A group's rows stay together, and there are no more folds than groups."""
    distinct, group = np.unique(groups, return_inverse=True)
    fold = (random.permutation(len(distinct)) % folds)[group]
    return [fold == number for number in range(min(folds, len(distinct)))]


def sample(size: int, limit: int, random: np.random.Generator) -> Integers:
    """Places in order: all of them, unless they are more than the limit."""
    return np.arange(size) if size <= limit else np.sort(random.choice(size, limit, replace=False))
