"""Validated ratings and items, and the ways to get them."""

from recommender.datasets.dataset import Dataset, DatasetError
from recommender.datasets.starter import FILMS_CREDIT, starter_films
from recommender.datasets.tables import from_tables

__all__ = ["FILMS_CREDIT", "Dataset", "DatasetError", "from_tables", "starter_films"]
