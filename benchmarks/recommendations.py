"""Times, fallback rates, the situation's effect and the scorer's error.

    python benchmarks/recommendations.py [--participants N]

It measures the starter films, and CoMoDa and MovieLens too when RECWHY_DATASETS names their folder.
"""

import argparse
import os
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from recommender.datasets import Dataset, from_tables, starter_films
from recommender.planning import FALLBACKS, Model, Rated, Wording, check_support, fit, recommend
from recommender.ranking import as_arrays, rank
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
ASKED = 12
FOLDS = 5


def read_text(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def datasets() -> Iterator[tuple[str, Dataset]]:
    yield "Starter films", starter_films()
    if "RECWHY_DATASETS" not in os.environ:
        return
    folder = Path(os.environ["RECWHY_DATASETS"])
    tidy = folder / "comoda" / "tidy"
    yield "CoMoDa", from_tables(read_text(tidy / "ratings.csv"), read_text(tidy / "items.csv"))
    names = {"userId": "user", "movieId": "item"}
    ratings, items = (read_text(folder / "movielens" / name) for name in ("ratings.csv", "movies.csv"))
    facts = read_text(folder / "movielens" / "film-facts.csv")[["movieId", "directors", "cast"]]
    items = items.merge(facts.drop_duplicates("movieId"), how="left").fillna("")
    ratings = ratings.drop(columns="timestamp")
    yield "MovieLens", from_tables(ratings.rename(columns=names), items.rename(columns=names))


def draw_situations(count: int, rng: np.random.Generator) -> list[dict[str, str]]:
    """Each factor's conditions come up about equally often, as they do in a study."""
    columns = [rng.permutation(np.resize(rng.permutation(options), count)) for options in FACTORS.values()]
    return [dict(zip(FACTORS, map(str, row), strict=True)) for row in zip(*columns, strict=True)]


def draw_history(model: Model, kind: str, rng: np.random.Generator) -> list[Rated]:
    """A typical participant rates each item as someone in the data did, whatever the situation."""
    history = []
    items = rng.choice(model.rating_pool, ASKED, replace=False).tolist()
    for item, situation in zip(items, draw_situations(ASKED, rng), strict=True):
        real = model.facts.opinions_of(model.item_numbers[item])[1]
        rating = np.ceil(rng.choice(real)) if kind == "typical" else rng.integers(1, 6)
        history.append(Rated(item, int(rating), situation))
    return history


def report_participants(model: Model, kind: str, count: int) -> None:
    rng = np.random.default_rng(1)
    times, ranks, top_changes, shown_changes = [], [], [], []
    fallbacks: Counter[str] = Counter()
    for _ in range(count):
        history = draw_history(model, kind, rng)
        one, other = draw_situations(1, rng) + draw_situations(1, rng)
        start = time.perf_counter()
        shown = recommend(model, history, one, STYLES, WORDING, rng)
        times.append(1000 * (time.perf_counter() - start))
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


def newcomer_errors(dataset: Dataset, settings: Settings) -> float:
    """RMSE on the other ratings of held-out people who reveal 12 ratings, with no pre-filtering."""
    rng = np.random.default_rng(2)
    ratings = dataset.ratings.drop_duplicates(["user", "item"])
    folds = pd.factorize(ratings["user"])[0] % FOLDS
    errors = []
    for fold in range(FOLDS):
        training = ratings[folds != fold]
        model = fit(replace(dataset, ratings=training), {}, settings)
        for _, rows in ratings[folds == fold].groupby("user"):
            rated = [
                Rated(item, rating, {}) for item, rating in zip(rows["item"], rows["rating"], strict=True)
            ]
            items, values = as_arrays(model, rated)
            known, hidden = np.split(rng.permutation(len(items)), [ASKED])
            scores = model.scorer.score(items[known], values[known], np.ones(len(training), dtype=bool))
            errors.append(scores[items[hidden]].clip(0.5, 5) - values[hidden])
    return float(np.sqrt(np.mean(np.concatenate(errors) ** 2)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=500)
    participants = parser.parse_args().participants
    for name, dataset in datasets():
        start = time.perf_counter()
        model = fit(dataset, FACTORS, Settings())
        fitted = time.perf_counter()
        check_support(model, STYLES, ASKED)
        checked = time.perf_counter()
        print(f"{name}: {len(dataset.ratings):,} ratings, {len(dataset.items):,} items")
        print(
            f"  fit {fitted - start:.2f} s, check {checked - fitted:.2f} s, pool of {len(model.rating_pool)}"
        )
        for kind in ("typical", "random"):
            report_participants(model, kind, participants)
        biases_only = Settings(taste_weight=0, attribute_variance=0)
        print(
            f"  newcomer RMSE {newcomer_errors(dataset, Settings()):.3f}, "
            f"against {newcomer_errors(dataset, biases_only):.3f} for biases alone"
        )


if __name__ == "__main__":
    main()
