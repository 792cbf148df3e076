"""What holds for the report of any table, tried on many small and awkward ones."""

import math

import msgspec
import numpy as np
import pandas as pd
import pytest

from analysis.report import analyze
from analysis.results import MEASURES, Report
from analysis.settings import OPERATORS, Settings
from tests.analysis.response_tables import random_table, reference_table, report_of, table_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SHARES = ("p", "p_uncorrected", "epsilon", "kendall_w", "generalized_eta_squared", "weight_space_share")


def awkward_table(seed):
    random = np.random.default_rng(seed)
    table = random_table(
        seed,
        participants=random.choice([1, 2, 2, 3, 5, 12]),
        styles=random.choice([1, 2, 3, 4]),
        trials=random.choice([1, 3]),
        missing=random.choice([0, 0.1, 0.6]),
        levels=random.choice([1, 2, 5]),
    )
    return table.drop(columns=random.choice(table.columns[2:], random.integers(7)))


def objects_in(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list | tuple):
        for child in node.values() if isinstance(node, dict) else node:
            yield from objects_in(child)


@pytest.mark.parametrize("seed", range(120))
def test_any_table_gives_sound_numbers_or_reasons(seed):
    table, operator = awkward_table(seed), list(OPERATORS)[seed % len(OPERATORS)]
    report = report_of(table, operator=operator)

    # JSON writes NaN and infinity as null, so neither would come back.
    assert msgspec.json.decode(msgspec.json.encode(report), type=Report) == report
    assert report_of(table[::-1], operator=operator) == report
    for node in objects_in(msgspec.to_builtins(report)):
        assert all(0 <= node[key] <= 1 for key in SHARES if node.get(key) is not None)
        assert node.get("f", 0) >= 0
        nulls = {key for key, value in node.items() if value is None} - {"reason", "dz"}
        if "reason" in node and "participants" not in node:
            assert bool(nulls) == bool(node["reason"])
        if "undefined" in node:
            assert nulls <= set(node["undefined"])
        if "left_out" in node:
            assert sum(part["participants"] for part in [node, *node["left_out"]]) == report.participants
        if "difference" in node and node.get("p") is not None:
            assert (node["p"] < 0.05) == (node["ci_low"] > 0 or node["ci_high"] < 0)


@pytest.mark.parametrize("seed", range(5))
def test_p_values_do_not_depend_on_the_unit_of_time_or_the_names_of_styles(seed):
    table = random_table(seed, participants=9, styles=3, trials=3, missing=0.1)
    changed = table.assign(seconds=table["seconds"] * 1000, style=table["style"].replace("A", "Z"))

    def p_values(table, name):
        measure = report_of(table).measures[name]
        pairs = sorted(pair.p for pair in measure.paired_tukey + measure.tukey_hsd)
        return [measure.anova.p, measure.rm_anova.p, measure.friedman.p, *pairs]

    for name in ("seconds", "log_seconds"):
        assert p_values(changed, name) == pytest.approx(p_values(table, name), rel=1e-9)


@pytest.mark.parametrize(
    ("participants", "styles", "cautioned"),
    [(9, 3, ["Friedman", "Spearman", "paired"]), (10, 3, ["paired"]), (10, 2, []), (20, 3, [])],
)
def test_p_values_from_few_participants_come_with_a_caution(participants, styles, cautioned):
    assert [note.split()[1] for note in report_of(random_table(2, participants, styles)).notes] == cautioned


def test_an_empty_table_gives_reasons():
    with_headers, without = analyze(reference_table("paper")[:0]), analyze(pd.DataFrame())
    assert (with_headers.participants, tuple(with_headers.measures)) == (0, MEASURES)
    assert with_headers.measures["trust"].undefined["rm_anova"] == "the table is empty"
    assert (without.measures, without.undefined["measures"]) == ({}, "the table is empty")


def test_an_empty_measure_leaves_the_others_as_they_were():
    table = reference_table("two-styles")
    full, emptied = report_of(table), report_of(table.assign(seconds=""))
    assert emptied.measures["trust"].rm_anova.p == pytest.approx(full.measures["trust"].rm_anova.p)
    assert set(emptied.undefined) - set(full.undefined) == {"time"}
    assert list(emptied.perception) == ["effectiveness", "persuasiveness"]


def test_an_overwhelming_difference_has_a_tiny_p_and_not_a_rounded_one():
    grid = np.random.default_rng(1).normal([10, 13, 16], 1, (100, 3))
    measure = report_of(table_of(seconds=grid)).measures["seconds"]
    assert all(-200 < math.log10(test.p) < -30 for test in [measure.rm_anova, *measure.paired_tukey])


def test_the_report_does_not_grow_with_participants():
    small, large = (msgspec.json.encode(report_of(random_table(1, n, 3))) for n in (100, 5000))
    assert len(large) < 1.1 * len(small)


def test_the_report_records_how_it_was_made():
    settings = Settings({"trust": 2}, "max_min", seed=7, resamples=10)
    provenance = analyze(table_of(trust=[[1]]), settings).provenance
    assert (provenance.settings, provenance.versions["numpy"]) == (settings, np.__version__)
    assert set(provenance.versions) == {"recwhy", "python", "numpy", "pandas", "scipy", "scikit-learn"}
