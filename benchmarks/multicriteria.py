"""How often the report's exploratory section finds something, and how fast the fuzzy tree predicts.

Run it from a checkout: the surveys are those that the tests make up.
"""

import argparse
import timeit

import numpy as np

from analysis.multicriteria.estimator import FuzzyTree
from analysis.multicriteria.exploratory import explore
from analysis.responses import validate
from analysis.settings import Settings
from tests.analysis.multicriteria.made_up import graded, survey

SURVEYS = {
    "Pure noise": {},
    "Noise, with generous people and better styles": {"generosity": 0.7, "style_effect": 0.7},
    "A weak driver": {"drive": 0.3},
    "A strong driver": {"drive": 0.6},
    "Two tastes, ±0.5 grades": {"taste": 0.5},
    "Two tastes, ±1 grade": {"taste": 1.0},
}


def findings(studies: int) -> None:
    print("| Survey | Participants | Shows drivers | Shows segments |\n|---|--:|--:|--:|")
    for name, planted in SURVEYS.items():
        count = studies if "oise" in name else studies // 10
        for size in (50, 147):
            found = [explore(validate(survey(seed, size, **planted)), Settings()) for seed in range(count)]
            drivers, segments = sum(bool(f.drivers) for f in found), sum(bool(f.preferences) for f in found)
            print(f"| {name} | {size} | {drivers} of {count} | {segments} of {count} |", flush=True)


def speed() -> None:
    print("\n| Criteria | Fit 50,000 rows, s | A row in a batch, ms | One row alone, ms |\n|--:|--:|--:|--:|")
    random = np.random.default_rng(0)
    for count in (4, 20):
        criteria = graded(random.normal(3, 1.2, (50_000, count)))
        overall = graded(random.normal(criteria[:, :3].mean(axis=1), 0.5))
        fit, batch, alone = times(criteria, overall)
        print(f"| {count} | {fit:.2f} | {1000 * batch / len(criteria):.4f} | {1000 * alone:.2f} |")


def times(criteria: np.ndarray, overall: np.ndarray) -> list[float]:
    tree = FuzzyTree()
    calls = (
        lambda: tree.fit(criteria, overall),
        lambda: tree.predict(criteria),
        lambda: tree.predict(criteria[:1]),
    )
    return [min(timeit.repeat(call, number=1, repeat=3)) for call in calls]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--studies", type=int, default=500, help="of noise; a tenth as many of each other kind"
    )
    findings(parser.parse_args().studies)
    speed()
