"""The recommenders by name. Listing them imports nothing heavy, so any page may do it."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from recommender.datasets import Dataset
    from recommender.scorers.base import Scorer
    from recommender.settings import Settings

ENTRY_POINT_GROUP = "recwhy.recommenders"
DEFAULT_SCORER = "hybrid"

# Each name's class within this package, and its label.
BUILT_IN = {
    "hybrid": ("hybrid:Hybrid", "Context, item attributes and tastes in one model"),
    "prefiltering": ("prefiltered:Prefiltered", "Contextual pre-filtering, as in the paper"),
    "biases": ("baselines:UserAndItemBiases", "Each item's level plus each person's leniency"),
    "item_mean": ("baselines:ItemMean", "Each item's mean rating, the same for everyone"),
    "mean": ("baselines:Mean", "The mean of all ratings, the same for every item"),
}


def scorer_names() -> dict[str, str]:
    """Each recommender's name and a one-line label: ours, then those that other packages add."""
    added = {name: _label(point) for name, point in _added().items()}
    return {name: label for name, (_, label) in BUILT_IN.items()} | added


def check_scorer_name(name: str) -> None:
    if name not in BUILT_IN and name not in _added():
        raise ValueError(f"There is no recommender named “{name}”. Choose from: {', '.join(scorer_names())}.")


def fit_scorer(
    name: str, dataset: "Dataset", settings: "Settings", factors: Mapping[str, Sequence[str]] | None = None
) -> "Scorer":
    """`factors` gives the conditions of the factors to use. Without it, they are the data set's own."""
    from recommender.scorers.training import prepare

    check_scorer_name(name)
    kind = resolve_name(f"{__name__}.{BUILT_IN[name][0]}") if name in BUILT_IN else _added()[name].load()
    scorer: Scorer = kind(prepare(dataset, settings, factors))
    return scorer


@cache
def _added() -> dict[str, EntryPoint]:
    points = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)
    return {point.name: point for point in points if point.name not in BUILT_IN}


def _label(point: EntryPoint) -> str:
    """The package's own summary, because loading the class to ask it would import NumPy."""
    summaries = point.dist.metadata.get_all("Summary") if point.dist else None
    return str(summaries[0]) if summaries else point.value
