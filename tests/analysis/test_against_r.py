"""Each reference/NAME.expected.json is what `Rscript oracle.R NAME.csv` prints for a simulated table."""

import json
import math

import msgspec
import pytest

from tests.analysis.response_tables import REFERENCE, reference_table, report_of

CASES = ["paper", "dropouts", "repeated-trials", "two-styles", "many-styles", "half-stars", "few-people"]


def name_of(item):
    return (item["a"], item["b"]) if isinstance(item, dict) and "a" in item else None


def leaves(node, path=()):
    """Every value by its path. A pair is known by its two names, and not by its place in the list."""
    if isinstance(node, list):
        node = {name_of(item) or place: item for place, item in enumerate(node)}
        yield (*path, "length"), len(node)
    if isinstance(node, dict):
        for key, child in node.items():
            yield from leaves(child, (*path, key))
    else:
        yield path, node


def agrees(path, ours, theirs):
    if isinstance(theirs, str) or ours is None:
        return ours == theirs
    if "tukey_hsd" in path or "paired_tukey" in path:
        # R finds quantiles of the studentized range to about four digits.
        return math.isclose(ours, theirs, rel_tol=1e-4, abs_tol=1e-4)
    return math.isclose(ours, theirs, rel_tol=1e-6, abs_tol=1e-9)


@pytest.mark.parametrize("case", CASES)
def test_every_value_agrees_with_r(case):
    expected = dict(leaves(json.loads((REFERENCE / f"{case}.expected.json").read_bytes())))
    ours = dict(leaves(msgspec.to_builtins(report_of(reference_table(case)))))

    assert len(expected) > 300
    assert {path: (ours[path], r) for path, r in expected.items() if not agrees(path, ours[path], r)} == {}
