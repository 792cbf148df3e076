"""Which of the other aims go with satisfaction, if they predict it for people whom the tree has not seen."""

import numpy as np
from scipy.special import stdtrit

from analysis.multicriteria.baselines import MIN_SKILL, plain_predictions
from analysis.multicriteria.folds import held_out, sample
from analysis.multicriteria.memberships import third
from analysis.multicriteria.results import FUZZY_TREE, TERMS, Branch, Drivers, FuzzySets
from analysis.multicriteria.rules import conditions, strongest_rules, support
from analysis.multicriteria.tree import Growth, Tree, grow, median_vote
from analysis.numeric import Floats, Integers, UndefinedError
from analysis.responses import Responses

MIN_PARTICIPANTS = 30
MAX_PARTICIPANTS = 1000
FOLDS = 5
ALPHA = 0.01

_GRADES = np.arange(1.0, 6.0)
_SCALE = (1.0, 5.0)
_GROWTH = Growth(max_depth=3, min_rows=40, refinements=10)


def find_drivers(responses: Responses, seed: int) -> Drivers:
    random = np.random.default_rng(seed)
    answered = ~np.isnan(responses.cells["satisfaction"])
    # An aim that was mostly skipped would take most rows out with it.
    aims = [
        aim
        for aim in responses.aims
        if aim != "satisfaction" and 2 * np.isfinite(responses.cells[aim][answered]).sum() >= answered.sum()
    ]
    if not aims:
        raise UndefinedError("no other aim was answered along with satisfaction")
    complete = np.all([answered, *(np.isfinite(responses.cells[aim]) for aim in aims)], axis=0)
    eligible = np.flatnonzero(complete.any(axis=1))
    if len(eligible) < MIN_PARTICIPANTS:
        raise UndefinedError(
            f"it takes {MIN_PARTICIPANTS} participants who answered the aims, "
            f"and the study has {len(eligible)}"
        )
    chosen = eligible[sample(len(eligible), MAX_PARTICIPANTS, random)]
    person, style = np.nonzero(complete[chosen])
    criteria = np.column_stack([responses.cells[aim][chosen[person], style] for aim in aims])
    overall = responses.cells["satisfaction"][chosen[person], style]

    errors, shuffled = _held_out_errors(criteria, overall, person, random)
    _check_skill(errors[FUZZY_TREE], errors["median"], person)
    mae = {name: float(error.mean()) for name, error in errors.items()}
    tree = _grow(criteria, overall)
    return Drivers(
        participants=len(chosen),
        eligible=len(eligible),
        rows=len(overall),
        folds=FOLDS,
        mae=mae,
        importance=dict(zip(aims, (shuffled.mean(axis=1) - mae[FUZZY_TREE]).tolist(), strict=True)),
        rules=strongest_rules(tree, aims, TERMS, third(_GRADES[: int(overall.max())], _SCALE)),
        sets={
            aim: FuzzySets(sets.levels.tolist(), *sets.bounds.tolist())
            for aim, sets in zip(aims, tree.partitions, strict=True)
        },
        branches=_top_branches(tree, aims),
    )


def _grow(criteria: Floats, overall: Floats) -> Tree:
    return grow(criteria, overall.astype(np.int64) - 1, _GROWTH, _SCALE)


def _held_out_errors(
    criteria: Floats, overall: Floats, person: Integers, random: np.random.Generator
) -> tuple[dict[str, Floats], Floats]:
    """Each model's error on each row, and the tree's with each aim shuffled in turn."""
    aims = criteria.shape[1]
    plain = {name: np.empty(len(overall)) for name in ("median", "criteria_mean", "linear_rounded")}
    by_tree = np.empty((1 + aims, len(overall)))
    for test in held_out(person, FOLDS, random):
        known, asked = (criteria[~test], overall[~test]), criteria[test]
        predictions = plain_predictions(*known, asked)
        for name, predicted in plain.items():
            predicted[test] = predictions[name].rating
        shuffled = (np.where(np.arange(aims) == aim, random.permutation(asked), asked) for aim in range(aims))
        votes = _grow(*known).vote(np.concatenate([asked, *shuffled]))
        by_tree[:, test] = median_vote(votes, _GRADES).reshape(1 + aims, -1)
    errors = {name: np.abs(rating - overall) for name, rating in (plain | {FUZZY_TREE: by_tree[0]}).items()}
    return errors, np.abs(by_tree[1:] - overall)


def _check_skill(ours: Floats, baseline: Floats, person: Integers) -> None:
    """A one-sided t test over participants, whose rows are not independent, and a gain worth reporting."""
    gains = np.bincount(person, baseline - ours) / np.bincount(person)
    margin = stdtrit(len(gains) - 1, 1 - ALPHA) * gains.std(ddof=1) / np.sqrt(len(gains))
    if gains.mean() <= margin or ours.mean() > (1 - MIN_SKILL) * baseline.mean():
        raise UndefinedError(
            "the other aims do not predict satisfaction clearly better than its median does "
            f"(a mean error of {ours.mean():.2f} against {baseline.mean():.2f})"
        )


def _top_branches(tree: Tree, aims: list[str]) -> list[Branch]:
    branches = []
    for node in tree.nodes:
        if len(node.path) <= 2 and node.mass.any():
            shares = np.pad(node.mass.sum(axis=0) / node.mass.sum(), (0, len(_GRADES) - len(node.shares)))
            branches.append(Branch(conditions(node.path, aims), support(tree, node), shares.tolist()))
    return branches
