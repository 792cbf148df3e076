"""Fuzzy ID3 and C4.5. With crisp memberships they are the ordinary trees. Needs only NumPy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from analysis.multicriteria.memberships import Kind, Partition, Span, partition
from analysis.numeric import ROUNDING, Floats, Integers

Split = Literal["id3", "c45"]
Path = tuple[tuple[int, int], ...]  # (criterion, term) from the root down

MAX_DISTINCT_ROWS = 20_000
BATCH = 4096
PRIOR_ROWS = 2.0  # A node's votes start with this many rows' worth of its parent's.


@dataclass(frozen=True)
class Growth:
    kind: Kind = "it2"
    split: Split = "id3"
    max_depth: int = 4
    min_rows: float = 20  # A node with less membership than this is not split.
    refinements: int = 20  # 0 leaves each leaf the classes that reach it.


@dataclass(frozen=True)
class Node:
    path: Path
    mass: Floats  # (lower, upper) × classes: the summed membership of the training rows
    shares: Floats  # of each class
    is_leaf: bool


@dataclass(frozen=True)
class Tree:
    partitions: list[Partition]
    nodes: list[Node]  # Each is followed by its descendants.
    votes: Floats  # leaves × classes

    def vote(self, criteria: Floats) -> Floats:
        """Rows × classes: the votes of all leaves, weighted by the row's membership of each."""
        batches = np.split(criteria, range(BATCH, len(criteria), BATCH))
        weights = (_leaf_weights(self.nodes, _fuzzify(self.partitions, batch)) for batch in batches)
        return np.concatenate([batch.T @ self.votes for batch in weights])


def grow(criteria: Floats, classes: Integers, growth: Growth, scale: Span | None = None) -> Tree:
    """`criteria` is rows × criteria, and `classes` counts from 0."""
    partitions = [partition(column, growth.kind, scale) for column in criteria.T]
    rows, repeats = _distinct_rows(criteria, classes)
    order = np.argsort(classes[rows], kind="stable")
    rows, repeats, class_count = rows[order], repeats[order], classes.max() + 1
    labels, everything = classes[rows], np.arange(len(rows))
    memberships = _fuzzify(partitions, criteria[rows])

    def by_class(weights: Floats, reached: Integers) -> Floats:
        """Sum the last axis over each class's rows, which stand together."""
        present, starts = np.unique(labels[reached], return_index=True)
        sums = np.zeros((*weights.shape[:-1], class_count))
        sums[..., present] = np.add.reduceat(weights * repeats[reached], starts, axis=-1)
        return sums

    def descend(path: Path, firing: Floats, reached: Integers, prior: Floats) -> Iterator[Node]:
        mass = by_class(firing, reached)
        weight = mass.mean(axis=0)
        shares = (weight + PRIOR_ROWS * prior) / (weight.sum() + PRIOR_ROWS)
        unused = sorted(set(range(len(partitions))) - {criterion for criterion, _ in path})
        best = None
        if unused and len(path) < growth.max_depth and weight.sum() >= growth.min_rows:
            branches = np.minimum(memberships.take(reached, axis=-1)[unused], firing[:, None])
            best = _best_split(by_class(branches.mean(axis=1), reached), growth.split)
        yield Node(path, mass, shares, is_leaf=best is None)
        if best is not None:
            for term in range(3):
                below = branches[best, :, term]
                kept = below[1] > 0
                yield from descend((*path, (unused[best], term)), below[:, kept], reached[kept], shares)

    nodes = list(descend((), np.ones((2, len(rows))), everything, np.bincount(classes) / len(classes)))
    votes = shares = np.array([node.shares for node in nodes if node.is_leaf])
    weights = _leaf_weights(nodes, memberships)
    # Leaves overlap, so their shares blur into their neighbours', and voting would blur them a second time.
    # Expectation–maximisation fits the votes together: each row credits the leaves that explain it.
    for _ in range(0 if growth.kind == "crisp" else growth.refinements):
        joint = weights * votes.take(labels, axis=1)
        credit = by_class(joint / joint.sum(axis=0), everything) + PRIOR_ROWS * shares
        votes = credit / credit.sum(axis=1, keepdims=True)
    return Tree(partitions, nodes, votes)


def median_vote(votes: Floats, levels: Floats) -> Floats:
    """The level that halves each row's votes, which makes the expected absolute error least."""
    return np.asarray(levels[(votes.cumsum(axis=1) >= 0.5 - ROUNDING).argmax(axis=1)])


def _distinct_rows(criteria: Floats, classes: Integers) -> tuple[Integers, Integers]:
    """Ratings repeat, so a tree grows on each distinct row once, with its count."""
    hashes = pd.util.hash_pandas_object(pd.DataFrame(np.column_stack([criteria, classes])), index=False)
    _, rows, repeats = np.unique(hashes.to_numpy(), return_index=True, return_counts=True)
    if len(rows) <= MAX_DISTINCT_ROWS:
        return rows, repeats
    # Even steps through the rows in the order of their hashes: a fair sample, whatever order they came in.
    steps = np.linspace(0, len(classes) - 1, MAX_DISTINCT_ROWS).astype(np.int64)
    places, repeats = np.unique(np.searchsorted(repeats.cumsum(), steps, side="right"), return_counts=True)
    return rows[places], repeats


def _fuzzify(partitions: list[Partition], criteria: Floats) -> Floats:
    """Criteria × (lower, upper) × terms × rows."""
    return np.array([sets.of(column) for sets, column in zip(partitions, criteria.T, strict=True)])


def _best_split(branches: Floats, split: Split) -> int | None:
    """From candidates × terms × classes: by information gain for ID3, and by gain ratio for C4.5."""
    sizes = branches.sum(axis=2)
    gains = _entropy(branches.sum(axis=1)) - (sizes * _entropy(branches)).sum(axis=1) / sizes.sum(axis=1)
    if gains.max() <= ROUNDING:
        return None
    if split == "c45":
        # Quinlan's guard: a lopsided split has a high ratio however little it gains.
        gains = np.where(gains >= gains.mean() - ROUNDING, gains / np.maximum(_entropy(sizes), ROUNDING), 0)
    return int(np.round(gains, 10).argmax())


def _entropy(weights: Floats) -> Floats:
    shares = weights / np.maximum(weights.sum(axis=-1, keepdims=True), ROUNDING)
    return np.asarray(-(shares * np.log2(np.maximum(shares, ROUNDING))).sum(axis=-1))


def _leaf_weights(nodes: list[Node], memberships: Floats) -> Floats:
    """Leaves × rows: the minimum along each path, at the middle of its interval (Nie–Tan). Rows sum to 1."""
    trail = [np.ones((2, memberships.shape[-1]))]
    leaves = []
    for node in nodes:
        if node.path:
            criterion, term = node.path[-1]
            depth = len(node.path)
            trail[depth:] = [np.minimum(trail[depth - 1], memberships[criterion, :, term])]
        if node.is_leaf:
            leaves.append(trail[-1][0] + trail[-1][1])
    weights = np.array(leaves)
    return np.asarray(weights / weights.sum(axis=0))
