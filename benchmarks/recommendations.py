"""CPU times, fallback rates and the situation's effect.

    python -m benchmarks.recommendations [--participants N] [--method NAME]

It measures the starter films, and CoMoDa and MovieLens too when RECWHY_DATASETS names their folder.
"""

import argparse
import os
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np

from benchmarks.accuracy import ASKED, comoda, movielens
from recommender.datasets import Dataset, starter_films
from recommender.evaluation.raters import real_rating
from recommender.planning import FALLBACKS, Model, Rated, Wording, check_support, fit, recommend
from recommender.ranking import rank
from recommender.scorers import DEFAULT_SCORER
from recommender.settings import Settings
from recommender.styles import StyleSpec

FACTORS = {
    "physical": ["Healthy", "Ill"],
    "mood": ["Positive", "Neutral", "Negative"],
    "location": ["Home", "Public place", "Friend's house"],
    "weather": ["Sunny", "Rainy", "Stormy", "Snowy", "Cloudy"],
}
WORDING = Wording("this film", "you are healthy, in a good mood and at home, and it is sunny")
STYLES = [StyleSpec(name) for name in ("Avg", "Per", "Simu", "Simi", "Content", "Context-aware")]


def datasets() -> Iterator[tuple[str, Dataset]]:
    yield "Starter films", starter_films()
    if "RECWHY_DATASETS" in os.environ:
        yield "CoMoDa", comoda()
        yield "MovieLens", movielens()


def draw_situations(count: int, rng: np.random.Generator) -> list[dict[str, str]]:
    """Each factor's conditions come up about equally often, as they do in a study."""
    columns = [rng.permutation(np.resize(rng.permutation(options), count)) for options in FACTORS.values()]
    return [dict(zip(FACTORS, map(str, row), strict=True)) for row in zip(*columns, strict=True)]


def draw_history(model: Model, kind: str, rng: np.random.Generator) -> list[Rated]:
    """A typical participant rates each item as someone in the data did, whatever the situation."""
    history, raters = [], Random(rng.random())
    items = rng.choice(model.rating_pool, ASKED, replace=False).tolist()
    for item, situation in zip(items, draw_situations(ASKED, rng), strict=True):
        rating = real_rating(model, item, raters) if kind == "typical" else raters.randint(1, 5)
        history.append(Rated(item, rating, situation))
    return history


def report_participants(model: Model, kind: str, count: int) -> None:
    rng = np.random.default_rng(1)
    times, ranks, top_changes, shown_changes = [], [], [], []
    fallbacks: Counter[str] = Counter()
    for _ in range(count):
        history = draw_history(model, kind, rng)
        one, other = draw_situations(1, rng) + draw_situations(1, rng)
        start = time.process_time()
        shown = recommend(model, history, one, STYLES, WORDING, rng)
        times.append(1000 * (time.process_time() - start))
        ranks += [recommendation.rank for recommendation in shown]
        fallbacks.update(code for recommendation in shown for code in recommendation.fallbacks or ["none"])

        elsewhere = recommend(model, history, other, STYLES, WORDING, rng)
        shown_changes.append(len({r.item for r in shown} - {r.item for r in elsewhere}))
        tops = [set(rank(model, history, situation).items[: len(STYLES)]) for situation in (one, other)]
        top_changes.append(len(tops[0] - tops[1]))

    print(f"  {count} {kind} participants")
    print(f"    time: median {np.median(times):.1f} ms, 99th percentile {np.percentile(times, 99):.1f} ms")
    print(f"    rank shown: median {np.median(ranks):.0f}, 95th percentile {np.percentile(ranks, 95):.0f}")
    print(
        f"    another random situation replaces {np.mean(top_changes):.1f} of the top six and "
        f"{np.mean(shown_changes):.1f} of the six shown; "
        f"{np.mean(np.array(shown_changes) > 0):.0%} see a change"
    )
    rates = [f"{code} {fallbacks[code] / len(ranks):.1%}" for code in ["none", *FALLBACKS] if fallbacks[code]]
    print(f"    fallbacks, share of trials: {', '.join(rates)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=500)
    parser.add_argument("--method", default=DEFAULT_SCORER)
    options = parser.parse_args()
    for name, dataset in datasets():
        start = time.process_time()
        model = fit(dataset, FACTORS, Settings(method=options.method))
        fitted = time.process_time()
        check_support(model, STYLES, ASKED)
        checked = time.process_time()
        print(f"{name}: {len(dataset.ratings):,} ratings, {len(dataset.items):,} items")
        print(
            f"  fit {fitted - start:.2f} s, check {checked - fitted:.2f} s, pool of {len(model.rating_pool)}"
        )
        for kind in ("typical", "random"):
            report_participants(model, kind, options.participants)


if __name__ == "__main__":
    main()
