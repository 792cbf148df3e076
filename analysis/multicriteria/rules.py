"""A tree's strongest paths, as rules."""

from collections.abc import Sequence

import numpy as np

from analysis.multicriteria.results import TERMS, Rule
from analysis.multicriteria.tree import Node, Path, Tree
from analysis.numeric import Floats, Integers

# In standard errors. A tree has dozens of paths, so 2 would let chance conditions in.
MIN_STRENGTH = 3.0
MIN_SUPPORT = 0.02


def strongest_rules(
    tree: Tree, criteria: Sequence[str], outcomes: Sequence[str], outcome_of: Integers, limit: int = 6
) -> list[Rule]:
    """`outcome_of` gives each of the tree's classes its place in `outcomes`.

    A path is a rule if its likeliest outcome is clearly likelier than on every shorter part of the path.
    """
    masses = {node.path: node.mass @ np.eye(len(outcomes))[outcome_of] for node in tree.nodes}
    found = []
    for node in tree.nodes[1:]:
        if (share := support(tree, node)) < MIN_SUPPORT:
            continue
        mass = masses[node.path]
        outcome = int(mass.mean(axis=0).argmax())
        steps = range(len(node.path) + 1)
        *shorter, confidence = (_confidence(masses[node.path[:depth]], outcome) for depth in steps)
        rows = mass.mean(axis=0).sum()
        if _strength(confidence, max(shorter), rows) >= MIN_STRENGTH:
            ends = _interval(mass, outcome)
            rule = Rule(
                conditions(node.path, criteria), outcomes[outcome], share, confidence, ends, shorter[0]
            )
            found.append((_strength(confidence, rule.base_rate, rows), rule))
    return [rule for _, rule in sorted(found, key=lambda pair: -pair[0])[:limit]]


def conditions(path: Path, criteria: Sequence[str]) -> list[tuple[str, str]]:
    return [(criteria[criterion], TERMS[term]) for criterion, term in path]


def support(tree: Tree, node: Node) -> float:
    return float(node.mass.sum() / tree.nodes[0].mass.sum())


def _confidence(mass: Floats, outcome: int) -> float:
    return float(mass[:, outcome].sum() / mass.sum())


def _strength(confidence: float, expected: float, rows: float) -> float:
    if confidence <= expected:
        return 0.0
    return float((confidence - expected) * np.sqrt(rows / (expected * (1 - expected) + 1 / rows)))


def _interval(mass: Floats, outcome: int) -> tuple[float, float]:
    """Karnik–Mendel bounds. The least is where the rows that agree count least, and the others most."""
    agree, differ = mass[:, outcome], np.delete(mass, outcome, axis=1).sum(axis=1)
    least = agree[0] / (agree[0] + differ[1]) if differ[1] else 1.0
    return float(least), float(agree[1] / (agree[1] + differ[0]))
