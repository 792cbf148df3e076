"""Finding out, before a study opens, whether its data can serve every possible participant."""

from collections.abc import Sequence

import numpy as np

from recommender.datasets import Dataset, DatasetError
from recommender.explanations import STYLES
from recommender.explanations.facts import Case, Wording
from recommender.model import Model, fit
from recommender.settings import Settings
from recommender.styles import StyleSpec, kind_of

# An item drops out when a sentence happens to contain its title, as "it is sunny" does for "It".
SPARE_ITEMS = 2


def check_support(model: Model, styles: Sequence[StyleSpec], ratings_asked: int) -> None:
    """Raise `DatasetError` unless any `ratings_asked` items of the pool, rated anyhow, can be followed up."""
    _check_scale(model)
    _check_conditions(model)
    if not 1 <= ratings_asked <= len(model.rating_pool):
        raise DatasetError(
            f"The study asks for {ratings_asked} ratings, but with this data set "
            f"participants can rate from 1 to {len(model.rating_pool)} items."
        )
    needed, available = ratings_asked + len(styles) + SPARE_ITEMS, len(model.item_numbers)
    if available < needed:
        raise DatasetError(f"The study needs at least {needed} items, and the data set has {available}.")
    for style in map(kind_of, styles):
        if style not in STYLES:
            raise DatasetError(f"There is no style named “{style}”. The styles are: {', '.join(STYLES)}.")
        if not _always_has_items(model, style, ratings_asked, len(styles) + SPARE_ITEMS):
            raise DatasetError(
                f"The {style} style could not be shown truthfully to every participant. "
                f"It needs {STYLES[style].needs}."
            )


def supported_styles(dataset: Dataset) -> dict[str, str | None]:
    """For each built-in kind, None or the reason why this data cannot carry it."""
    factors = {name: dataset.ratings[name].dropna().unique().tolist() for name in dataset.factors}
    model = fit(dataset, factors, Settings())
    return {
        kind: None if _always_has_items(model, kind, 12, len(STYLES)) else f"It needs {style.needs}."
        for kind, style in STYLES.items()
    }


def _check_scale(model: Model) -> None:
    lowest, highest = model.dataset.ratings["rating"].agg(["min", "max"])
    if lowest < 0 or not 4 < highest <= 5:
        raise DatasetError(f"The ratings run from {lowest:g} to {highest:g}, but participants rate out of 5.")


def _check_conditions(model: Model) -> None:
    for factor in model.dataset.factors:
        if factor not in model.factors:
            continue
        known = {condition.casefold() for condition in model.factors[factor]}
        for condition in model.dataset.ratings[factor].dropna().unique():
            if condition.casefold() not in known:
                raise DatasetError(
                    f"The ratings have the condition “{condition}” for {factor}, "
                    f"but the study knows only: {', '.join(model.factors[factor])}."
                )


def _always_has_items(model: Model, style: str, ratings_asked: int, needed: int) -> bool:
    """Whether every draw from the pool must include an item that is enough for the style by itself."""
    pool = np.array([model.item_numbers[item] for item in model.rating_pool])
    situation = {name: conditions[0] for name, conditions in model.factors.items() if conditions}
    insufficient = 0
    for item in pool:
        case = Case(np.array([item]), np.array([1.0]), situation, Wording("this item", ""))
        usable = STYLES[style].claims(model.facts, case)[-1].holds_for.copy()
        usable[item] = False
        # At worst, the rest of the draw uses up items that the style could have explained.
        insufficient += usable.sum() - min(ratings_asked - 1, usable[pool].sum()) < needed
        if insufficient == ratings_asked:
            return False
    return True
