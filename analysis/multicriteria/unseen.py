"""Nobody has rated the criteria of an item that they have not seen, so those are predicted first."""

from typing import NamedTuple

import numpy as np

from analysis.multicriteria.folds import held_out
from analysis.numeric import Floats, Integers

DAMPING = 3.0
SWEEPS = 8
INNER_FOLDS = 5


class Pairs(NamedTuple):
    users: Integers
    items: Integers

    def take(self, rows: np.ndarray) -> "Pairs":
        return Pairs(self.users[rows], self.items[rows])

    def groups(self) -> Integers:
        return self.users * (int(self.items.max()) + 1) + self.items


def by_biases(known: Pairs, values: Floats, asked: Pairs) -> Floats:
    """For each column of `values`: its mean, plus a damped bias of the user and one of the item."""
    users, items = (max(a.max(), b.max()) + 1 for a, b in zip(known, asked, strict=True))
    user_counts = np.bincount(known.users, minlength=users) + DAMPING
    item_counts = np.bincount(known.items, minlength=items) + DAMPING
    predicted = []
    for column in values.T:
        rest, user_bias = column - column.mean(), np.zeros(users)
        for _ in range(SWEEPS):
            item_bias = np.bincount(known.items, rest - user_bias[known.users], items) / item_counts
            user_bias = np.bincount(known.users, rest - item_bias[known.items], users) / user_counts
        predicted.append(column.mean() + user_bias[asked.users] + item_bias[asked.items])
    return np.column_stack(predicted)


def stand_ins(known: Pairs, values: Floats, random: np.random.Generator) -> Floats:
    """The training rows' own values, each predicted without its pair's rows.

    A tree grown on these meets the same uncertainty as it will on unseen items.
    """
    predicted = np.empty_like(values)
    for out in held_out(known.groups(), INNER_FOLDS, random):
        predicted[out] = by_biases(known.take(~out), values[~out], known.take(out))
    return predicted
