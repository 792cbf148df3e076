"""Every recommender's error beside scikit-surprise's, on the same folds.

    RECWHY_DATASETS=path/to/data python -m benchmarks.accuracy [TASK ...] [--seeds N] [--only NAME ...]

scikit-surprise is no dependency of the project: install it in a folder on PYTHONPATH.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from recommender.datasets import Dataset, from_tables
from recommender.evaluation.folds import split
from recommender.scale import scale_of
from recommender.scorers import fit_scorer, scorer_names
from recommender.settings import Settings

FOLDS = 5
ASKED = 12
WELL_KNOWN = 20

# The training data, the ratings that newcomers reveal after the fit, and the ratings to predict.
Fold = tuple[Dataset, pd.DataFrame, pd.DataFrame]
Method = Callable[[Dataset, pd.DataFrame, pd.DataFrame], np.ndarray]

# Each peer's class in scikit-surprise, and its arguments.
PEERS = {
    "Surprise baseline": ("BaselineOnly", {"verbose": False}),
    "Surprise baseline, damping 5": (
        "BaselineOnly",
        {"verbose": False, "bsl_options": {"reg_u": 5, "reg_i": 5}},
    ),
    "Surprise item k-NN": (
        "KNNBaseline",
        {"verbose": False, "sim_options": {"name": "pearson_baseline", "user_based": False}},
    ),
    "Surprise SVD": ("SVD", {"random_state": 0}),
    "Surprise SVD, 60 epochs": ("SVD", {"random_state": 0, "n_epochs": 60, "reg_all": 0.1}),
    "Surprise SVD++": ("SVDpp", {"random_state": 0, "cache_ratings": True}),
}


def read(name: str) -> pd.DataFrame:
    return pd.read_csv(Path(os.environ["RECWHY_DATASETS"], name), dtype=str, keep_default_na=False)


def named(table: pd.DataFrame) -> pd.DataFrame:
    """Each of these sets starts with its user, item and rating."""
    return table.set_axis(["user", "item", "rating", *table.columns[3:]], axis="columns")


def comoda() -> Dataset:
    return from_tables(read("comoda/tidy/ratings.csv"), read("comoda/tidy/items.csv"))


def depaul() -> Dataset:
    return from_tables(named(read("depaulmovie/ratings.txt")).replace("NA", ""), None)


def itm_rec() -> Dataset:
    return from_tables(named(read("itm-rec/ratings.csv")).drop(columns=["App", "Data", "Ease"]), None)


def movielens() -> Dataset:
    facts = read("movielens/film-facts.csv")[["movieId", "directors", "cast"]].drop_duplicates("movieId")
    items = read("movielens/movies.csv").merge(facts, how="left")
    items["year"] = items["title"].str.extract(r"\((\d{4})\)\s*$")
    ratings = named(read("movielens/ratings.csv")).drop(columns="timestamp")
    return from_tables(ratings, items.fillna("").rename(columns={"movieId": "item"}))


def known_users(dataset: Dataset, seed: int) -> Iterator[Fold]:
    for training, hidden in split(dataset, FOLDS, seed):
        yield training, hidden[:0], hidden


def newcomers(dataset: Dataset, seed: int) -> Iterator[Fold]:
    """Folds of users, among well-known items. Each held-out user reveals 12 ratings."""
    ratings = dataset.ratings[dataset.ratings.groupby("item")["user"].transform("size") >= WELL_KNOWN]
    ratings = ratings.sample(frac=1, random_state=seed)
    users, names = pd.factorize(ratings["user"])
    fold_of = np.random.default_rng(seed).permutation(len(names))[users] % FOLDS
    for fold in range(FOLDS):
        held_out = ratings[fold_of == fold]
        revealed = held_out.groupby("user").cumcount() < ASKED
        yield replace(dataset, ratings=ratings[fold_of != fold]), held_out[revealed], held_out[~revealed]


def shuffled(dataset: Dataset, seed: int) -> Iterator[Fold]:
    values = np.random.default_rng(seed).permutation(dataset.ratings["rating"])
    return known_users(replace(dataset, ratings=dataset.ratings.assign(rating=values)), seed)


TASKS = {
    "comoda": (comoda, known_users),
    "comoda-shuffled": (comoda, shuffled),
    "depaul": (depaul, known_users),
    "itm-rec": (itm_rec, known_users),
    "movielens-newcomers": (movielens, newcomers),
    "movielens": (movielens, known_users),
}


def ours(name: str, training: Dataset, revealed: pd.DataFrame, hidden: pd.DataFrame) -> np.ndarray:
    scorer = fit_scorer(name, training, Settings())
    if revealed.empty:
        return scorer.predict(hidden).values
    numbers, predicted = pd.Index(training.items["item"]).get_indexer, np.zeros(len(hidden))
    for user, rows in hidden.groupby("user").indices.items():
        own = revealed[revealed["user"] == user]
        scores = scorer.score(numbers(own["item"]), own["rating"].to_numpy(), [{}] * len(own), {})
        predicted[rows] = scores.values[numbers(hidden["item"].iloc[rows])]
    return predicted.clip(scorer.training.scale.lowest, scorer.training.scale.highest)


def peer(name: str, training: Dataset, revealed: pd.DataFrame, hidden: pd.DataFrame) -> np.ndarray:
    """Surprise cannot score a newcomer, so it is fitted with their revealed ratings among the rest."""
    import surprise

    table = pd.concat([training.ratings, revealed])[["user", "item", "rating"]]
    scale = scale_of(table["rating"].to_numpy())
    data = surprise.Dataset.load_from_df(table, surprise.Reader(rating_scale=(scale.lowest, scale.highest)))
    kind, arguments = PEERS[name]
    fitted = getattr(surprise, kind)(**arguments).fit(data.build_full_trainset())
    return np.array([fitted.predict(*pair).est for pair in zip(hidden["user"], hidden["item"], strict=True)])


def errors(method: Method, folds: list[Fold]) -> np.ndarray:
    return np.concatenate([method(*fold) - fold[-1]["rating"].to_numpy() for fold in folds])


def main() -> None:
    methods = {name: partial(ours, name) for name in scorer_names()}
    methods |= {name: partial(peer, name) for name in PEERS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=list(TASKS), help=", ".join(TASKS))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=methods, default=list(methods))
    options = parser.parse_args()
    for task in options.tasks:
        load, draw = TASKS[task]
        draws = [list(draw(load(), seed)) for seed in range(options.seeds)]
        print(f"{task}: mean RMSE (lowest to highest seed), mean MAE, CPU seconds for {FOLDS} folds")
        for name in options.only:
            start = time.process_time()
            missed = np.array([errors(methods[name], folds) for folds in draws])
            seconds = (time.process_time() - start) / options.seeds
            rmse = np.sqrt((missed**2).mean(axis=1))
            figures = f"{rmse.mean():.4f} ({rmse.min():.4f} to {rmse.max():.4f})  {np.abs(missed).mean():.4f}"
            print(f"  {name:30}{figures}  {seconds:6.1f}", flush=True)


if __name__ == "__main__":
    main()
