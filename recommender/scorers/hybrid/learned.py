"""What other people's ratings say of each item, as features that a person can have a taste for.

Features learned from someone's own ratings would explain those ratings far too well. So users are dealt into
folds, and each fold gets features learned from the others. A newcomer gets those learned from everyone.
"""

from dataclasses import replace

import numpy as np

from recommender.arrays import Floats, Indices, settled
from recommender.ratings import Ratings, one_per_person
from recommender.scorers.biases import fit_biases
from recommender.scorers.hybrid.features import AUDIENCE, LEVEL, POPULARITY, TASTE
from recommender.scorers.taste import fit_tastes, leading_directions, per_item_matrix
from recommender.scorers.training import UNKNOWN

FOLDS = 5
DAMPING = 5
AUDIENCE_DIMENSIONS = 10


def fold_of(users: Indices) -> Indices:
    return np.where(users == UNKNOWN, FOLDS, users % FOLDS)


def learn_features(ratings: Ratings, dimensions: int) -> tuple[Floats, Indices]:
    """The features, indexed by fold, item and feature, and the block that each feature belongs to."""
    people = one_per_person(ratings)
    widths = {TASTE: dimensions, AUDIENCE: AUDIENCE_DIMENSIONS, LEVEL: 1, POPULARITY: 1}
    block_of = np.repeat(list(widths), list(widths.values()))
    features = np.zeros((FOLDS + 1, people.shape[1], len(block_of)))
    for fold, table in enumerate(features):
        kept = fold_of(people.users) != fold
        if not kept.any():
            continue
        others = replace(
            people, users=people.users[kept], items=people.items[kept], values=people.values[kept]
        )
        levels = fit_biases(others, DAMPING).levels
        raters = np.bincount(others.items, minlength=len(levels))
        blocks = {
            TASTE: fit_tastes(others, others.values - levels[others.items], dimensions),
            AUDIENCE: _standardised(_audiences(others), raters),
            LEVEL: _standardised(levels[:, None], raters),
            POPULARITY: _standardised(np.log1p(raters)[:, None], raters),
        }
        for block, learned in blocks.items():
            table[:, np.flatnonzero(block_of == block)[: learned.shape[1]]] = learned
    return features, block_of


def _audiences(ratings: Ratings) -> Floats:
    """Items are alike when the same people rated them, however they rated them."""
    weights = 1 / np.sqrt(np.bincount(ratings.users)[ratings.users])
    return leading_directions(per_item_matrix(replace(ratings, values=weights)), AUDIENCE_DIMENSIONS)


def _standardised(rows: Floats, raters: Indices) -> Floats:
    """Over the ratings, rows that differ at all get a mean of zero and a mean squared length of one."""
    centred = settled(rows - np.average(rows, axis=0, weights=raters))
    return np.asarray(centred / (np.sqrt(np.average((centred**2).sum(axis=1), weights=raters)) or 1))
