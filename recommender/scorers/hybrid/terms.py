"""The model's terms. Each is a block of item features, in some context, for everyone or for one person.

A context is "always", or one factor's condition. Arrays of contexts have "always" as their first column.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from recommender.arrays import Floats, Indices, Mask
from recommender.scorers.hybrid.features import (
    AUDIENCE,
    CONSTANT,
    FIRST_ATTRIBUTE,
    IDENTITY,
    LEVEL,
    POPULARITY,
    TASTE,
)
from recommender.scorers.training import UNKNOWN

ALWAYS = 0
SHARED, PERSONAL = False, True


@dataclass(frozen=True)
class Term:
    """`expected` is its share of the ratings' variance before any data is seen. Its `blocks` split it."""

    personal: bool
    blocks: list[int]
    context: int
    expected: float = 0.01


@dataclass(frozen=True)
class Rows:
    """Ratings as the model sees them."""

    users: Indices
    features: sparse.csr_array
    contexts: Indices


def list_terms(block_of: Indices, in_data: Mask, own_context_share: float) -> list[Term]:
    """`in_data` says which factors the ratings record. The others' terms keep their expected variance."""
    attributes = list(range(FIRST_ATTRIBUTE, block_of.max() + 1))
    terms = [
        Term(SHARED, [CONSTANT], ALWAYS, 0.1),
        Term(SHARED, [IDENTITY], ALWAYS, 0.1),
        Term(PERSONAL, [CONSTANT], ALWAYS, 0.15),
        Term(PERSONAL, [IDENTITY], ALWAYS, 0.1),
        Term(PERSONAL, [TASTE], ALWAYS, 0.2),
        *(Term(PERSONAL, [block], ALWAYS) for block in (AUDIENCE, LEVEL, POPULARITY, *attributes)),
        *(Term(SHARED, [block], ALWAYS) for block in attributes),
    ]
    for context, recorded in enumerate(in_data, ALWAYS + 1):
        terms += [Term(SHARED, kind, context, 0.003) for kind in ([CONSTANT], [IDENTITY], attributes) if kind]
        terms.append(Term(PERSONAL, [CONSTANT], context))
        liking = Term(PERSONAL, [TASTE, AUDIENCE, *attributes], context)
        terms.append(liking if recorded else replace(liking, expected=own_context_share / len(in_data)))
    return terms


def column_variances(terms: list[Term], variances: Floats, block_of: Indices, personal: bool) -> Floats:
    """The prior variance of each feature's weight: a row for each feature, a column for each context."""
    table = np.zeros((block_of.max() + 1, max(term.context for term in terms) + 1))
    for term, variance in zip(terms, variances, strict=True):
        if term.personal == personal:
            table[term.blocks, term.context] = variance / len(term.blocks)
    return table[block_of]


def contexts_of(conditions: Indices) -> Indices:
    return np.insert(conditions, ALWAYS, 0, axis=-1)


def matching(one: Indices, other: Indices) -> Mask:
    """An unknown condition matches nothing, not even another unknown one."""
    return np.asarray((one == other) & (one != UNKNOWN))


def personal_covariance(variances: Floats, one: Rows, other: Rows) -> Floats:
    """How the personal terms tie each of `one` to each of `other`, given their `column_variances`."""
    # Only the features that occur are multiplied, so the cost does not grow with the catalogue.
    used = np.union1d(one.features.indices, other.features.indices)
    left, right = (
        sparse.csr_array((x.data, used.searchsorted(x.indices), x.indptr), shape=(x.shape[0], len(used)))
        for x in (one.features, other.features)
    )
    columns = right.T.toarray(order="C")
    covariance = np.zeros((len(one.users), len(other.users)))
    for context, weights in enumerate(variances[used].T):
        same = matching(one.contexts[:, context, None], other.contexts[:, context])
        if same.any():
            covariance += same * (left @ (weights[:, None] * columns))
    return np.asarray(covariance * (one.users[:, None] == other.users))
