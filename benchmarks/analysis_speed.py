"""Time a report beside statsmodels and pingouin, which compute the same tests from the same table.

pingouin is GPL, so it is never a dependency. Give it a scratch folder, without its own copies of NumPy,
pandas and SciPy, so that all three use the same ones:

    .venv/bin/pip install --target /tmp/pingouin --no-deps \
        pingouin joblib narwhals pandas_flavor scikit-learn seaborn tabulate threadpoolctl xarray
    PYTHONPATH=/tmp/pingouin .venv/bin/python benchmarks/analysis_speed.py

recwhy's time is for the whole report: checks, hash, fuzzy evaluation and bootstrap too. Only the exploratory
section, which the peers have nothing like, is left to a row of its own. The peers get a
typed table and compute descriptives, both ANOVAs, both Tukey tables, Friedman and Spearman. Each run is a
process of its own on one thread, limited in time and memory. Imports and reading the file are not timed,
but count towards peak memory. Needs Linux.
"""

import argparse
import importlib
import json
import os
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from analysis.report import analyze
from analysis.results import MEASURES
from analysis.settings import AIMS, Settings

STYLES = ("Avg", "Content", "Context-aware", "Per", "Simi", "Simu")
MEMORY_LIMIT = 8 * 2**30
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def simulated_table(participants: int) -> pd.DataFrame:
    random = np.random.default_rng(participants)
    person, style = np.indices((participants, len(STYLES))).reshape(2, -1)
    leaning = random.normal(0, 0.5, participants)[person] + style / 20
    columns = {
        "participant": [f"p{number}" for number in person],
        "style": np.array(STYLES)[style],
        "seconds": random.lognormal(1.5 + leaning / 2, 0.5).round(3),
    }
    for name in ("rating_explained", "rating_detailed", *AIMS):
        columns[name] = random.normal(3 + leaning).round().clip(1, 5).astype(int)
    columns["explanation"] = [
        f"{n} people like you rated this film." for n in random.poisson(900, len(style))
    ]
    return pd.DataFrame(columns)


def with_recwhy(table: pd.DataFrame, resamples: int = 2000, exploratory: bool = False) -> list[float]:
    """Like the peers, returns each measure's repeated-measures F, to show that all did the same work."""
    settings = Settings(resamples=resamples, exploratory=exploratory)
    return [m.rm_anova.f for m in analyze(table, settings).measures.values() if m.rm_anova]


def with_statsmodels(table: pd.DataFrame) -> list[float]:
    from statsmodels.stats import anova, multicomp, oneway

    table, ratios = with_derived_measures(table), []
    for measure in MEASURES:
        fit = anova.AnovaRM(table, measure, "participant", ["style"]).fit()
        ratios.append(fit.anova_table["F Value"].iloc[0])
        oneway.anova_oneway(table[measure], table["style"], use_var="equal")
        multicomp.pairwise_tukeyhsd(table[measure], table["style"])
        stats.friedmanchisquare(*tables_from_scipy(table, measure).to_numpy().T)
    spearman_matrices(table)
    return ratios


def with_pingouin(table: pd.DataFrame) -> list[float]:
    import pingouin

    table, ratios = with_derived_measures(table), []
    for measure in MEASURES:
        wide = tables_from_scipy(table, measure)
        ratios.append(pingouin.rm_anova(wide, correction=True)["F"].iloc[0])
        pingouin.anova(table, dv=measure, between="style")
        pingouin.pairwise_tukey(table, dv=measure, between="style")
        pingouin.friedman(wide)
    spearman_matrices(table)
    return ratios


def with_derived_measures(table: pd.DataFrame) -> pd.DataFrame:
    difference = table["rating_explained"] - table["rating_detailed"]
    return table.drop(columns="explanation").assign(
        log_seconds=np.log(table["seconds"]), difference=difference, absolute_difference=difference.abs()
    )


def tables_from_scipy(table: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Descriptives, and the paired Tukey table that neither peer has. Returns participants × styles."""
    wide = table.pivot(index="participant", columns="style", values=measure)
    n, k = wide.shape
    wide.describe()
    stats.t.interval(0.95, n - 1, wide.mean(), wide.sem())
    t = [stats.ttest_rel(wide[a], wide[b]).statistic for a, b in combinations(STYLES, 2)]
    stats.studentized_range.sf(np.sqrt(2) * np.abs(t), k, n - 1)
    stats.studentized_range.ppf(0.95, k, n - 1)
    return wide


def spearman_matrices(table: pd.DataFrame) -> None:
    for _, answers in table.groupby("style"):
        stats.spearmanr(answers[list(AIMS)])


CONTENDERS = {
    "recwhy": with_recwhy,
    "recwhy, text cells": with_recwhy,
    "recwhy, no bootstrap": lambda table: with_recwhy(table, resamples=0),
    "recwhy, exploratory too": lambda table: with_recwhy(table, exploratory=True),
    "pingouin": with_pingouin,
    "statsmodels": with_statsmodels,
}


def run_here(contender: str, path: str) -> None:
    """One run in a fresh process, so that no cache is warm."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
    if not contender.startswith("recwhy"):
        importlib.import_module("statsmodels.api" if contender == "statsmodels" else contender)
    table = pd.read_csv(path, dtype=str if "text" in contender else None)
    start = time.perf_counter()
    ratios = CONTENDERS[contender](table)
    seconds = time.perf_counter() - start
    # getrusage would report the parent's peak, if that was higher.
    kibibytes = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    print(json.dumps([seconds, kibibytes / 1024, ratios]))


def run_apart(contender: str, path: Path, timeout: float) -> tuple[float, float, list[float]]:
    command = [sys.executable, __file__, "--run", contender, str(path)]
    done = subprocess.run(
        command, env=os.environ | ONE_THREAD, capture_output=True, text=True, timeout=timeout, check=True
    )
    seconds, mebibytes, ratios = json.loads(done.stdout)
    return seconds, mebibytes, ratios


def compare(sizes: list[int], timeout: float, folder: Path) -> None:
    print("| Participants | Library | Seconds | × recwhy | Growth | Peak MiB |\n|--:|---|--:|--:|--:|--:|")
    previous: dict[str, tuple[int, float]] = {}
    for size in sizes:
        path = folder / f"{size}.csv"
        simulated_table(size).to_csv(path, index=False)
        ours = None
        for contender in CONTENDERS:
            try:
                seconds, mebibytes, ratios = run_apart(contender, path, timeout)
            except subprocess.TimeoutExpired:
                cells = f"stopped at {timeout:g} | | |"
            except subprocess.CalledProcessError as error:
                last_words = error.stderr.strip().rpartition("\n")[2].rpartition("Error: ")[2]
                cells = f"{textwrap.shorten(last_words, 45) or 'killed'} | | |"
            else:
                ours = ours or (seconds, ratios)
                np.testing.assert_allclose(ratios, ours[1], rtol=1e-6)
                growth = ""
                if contender in previous:
                    earlier_size, earlier = previous[contender]
                    growth = f"n^{np.log(seconds / earlier) / np.log(size / earlier_size):.2f}"
                previous[contender] = (size, seconds)
                cells = f"{seconds:.2f} | {seconds / ours[0]:.1f} | {growth} | {mebibytes:,.0f}"
            print(f"| {size:,} | {contender} | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--participants", type=int, nargs="+", default=[147, 1000, 100_000])
    parser.add_argument("--timeout", type=float, default=240, help="seconds allowed for one run")
    parser.add_argument("--run", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.run:
        run_here(*arguments.run)
    else:
        with tempfile.TemporaryDirectory() as folder:
            compare(arguments.participants, arguments.timeout, Path(folder))


if __name__ == "__main__":
    main()
