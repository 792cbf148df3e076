"""CPU time and memory to fit, and time to rank, on made-up ratings with context and attributes.

python -m benchmarks.training RATINGS [--method NAME]
"""

import argparse
import resource
import time

import numpy as np
import pandas as pd

from benchmarks.accuracy import ASKED
from recommender.datasets import Dataset
from recommender.model import fit
from recommender.ranking import Rated, rank
from recommender.scorers import DEFAULT_SCORER
from recommender.settings import Settings

FACTORS = {name: [f"{name}{n}" for n in range(size)] for name, size in zip("abcd", (2, 3, 3, 5), strict=True)}


def made_up(size: int, rng: np.random.Generator) -> Dataset:
    """A user for each 100 ratings and an item for each 50, with long tails and some context missing."""
    users, items = (
        (rng.random(size) ** 2 * count).astype(int) for count in (max(size // 100, 1), max(size // 50, 1))
    )
    count = items.max() + 1
    genres, tastes = rng.integers(20, size=(count, 2)), rng.normal(0, 0.4, (users.max() + 1, 20))
    conditions = {name: rng.integers(len(options), size=size) for name, options in FACTORS.items()}
    values = (
        rng.normal(3.5, 0.4, count)[items]
        + tastes[users, genres[items, 0]]
        + rng.normal(0, 0.3, (3, 20))[conditions["b"], genres[items, 1]]
        + rng.normal(0, 0.7, size)
    )
    ratings = (
        pd.DataFrame({"user": users, "item": items}).astype(str).assign(rating=values.round().clip(1, 5))
    )
    for name, numbers in conditions.items():
        ratings[name] = pd.Series(np.array(FACTORS[name])[numbers], dtype="string").mask(
            rng.random(size) < 0.1
        )
    catalogue = {
        "item": range(count),
        "title": [f"Item {item}" for item in range(count)],
        "genres": [f"g{one}|g{other}" for one, other in genres],
        "maker": [f"m{maker}" for maker in rng.integers(count // 5 + 1, size=count)],
        "year": rng.integers(1950, 2025, count),
    }
    return Dataset(ratings, pd.DataFrame(catalogue).astype(str), tuple(FACTORS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ratings", type=int)
    parser.add_argument("--method", default=DEFAULT_SCORER)
    options, rng = parser.parse_args(), np.random.default_rng(0)
    dataset = made_up(options.ratings, rng)
    start = time.process_time()
    model = fit(dataset, FACTORS, Settings(method=options.method))
    seconds = time.process_time() - start

    def situation() -> dict[str, str]:
        return {name: str(rng.choice(conditions)) for name, conditions in FACTORS.items()}

    times = []
    for _ in range(200):
        items = rng.choice(model.rating_pool, ASKED, replace=False).tolist()
        history, target = [Rated(item, int(rng.integers(1, 6)), situation()) for item in items], situation()
        start = time.process_time()
        rank(model, history, target)
        times.append(1000 * (time.process_time() - start))
    # Linux counts in KiB.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{options.ratings:,} ratings of {len(dataset.items):,} items: fit {seconds:.1f} s, "
        f"peak {peak:.0f} MiB, "
        f"rank: median {np.median(times):.1f} ms, 99th percentile {np.percentile(times, 99):.1f} ms"
    )


if __name__ == "__main__":
    main()
