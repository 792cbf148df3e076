"""Time and memory of `recwhy import_dataset` as the ratings grow: python benchmarks/importing.py"""

import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

RECWHY = Path(sys.executable).with_name("recwhy")
SIZES = (1_000, 250_000, 1_000_000)
LOAD = """
import time
from questionnaire.study.datasets import load_dataset
start = time.process_time()
load_dataset(Dataset.objects.latest("pk").digest)
print(f"{time.process_time() - start:.2f}")
"""


def write_ratings(path: Path, size: int) -> None:
    rng = np.random.default_rng(0)
    columns = {
        "user": rng.integers(size // 50, size=size),
        "item": rng.zipf(1.2, size) % 10_000,
        "rating": rng.integers(1, 11, size) / 2,
        "timestamp": rng.integers(10**9, 2 * 10**9, size),
    }
    factors = {name: rng.choice(["Low", "Middle", "High", ""], size) for name in "abcd"}
    pd.DataFrame(columns | factors).to_csv(path, index=False)


def run(home: str, *arguments: str) -> tuple[str, float, float]:
    """What it printed, its CPU seconds, and the most MiB that any command has used so far."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    env = os.environ | {"RECWHY_HOME": home, "DATABASE_URL": ""}
    output = subprocess.check_output([RECWHY, *arguments], env=env, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output.strip(), sum(after[:2]) - sum(before[:2]), after.ru_maxrss / 1024


def main() -> None:
    with TemporaryDirectory() as home:
        run(home, "export", "films")  # The first command also creates the database.
        for size in SIZES:
            path = Path(home, "ratings.csv")
            write_ratings(path, size)
            _, seconds, memory = run(home, "import_dataset", f"set-{size}", str(path))
            loading = run(home, "shell", "--verbosity=0", "-c", LOAD)[0]
            print(f"{size:>9,} ratings: {seconds:.1f} CPU s, {memory:.0f} MiB; loaded in {loading} s")


if __name__ == "__main__":
    main()
