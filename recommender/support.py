"""Finding out, before a study opens, whether its data can serve every possible participant."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from recommender.datasets import Dataset, DatasetError
from recommender.explanations import STYLES, style_for
from recommender.explanations.cases import case_of
from recommender.explanations.claims import Style, covered, explained
from recommender.explanations.facts import Case
from recommender.explanations.wording import Wording
from recommender.model import Model, fit
from recommender.ranking import Rated, rank
from recommender.settings import Settings
from recommender.styles import MAX_STYLES, MAX_TRIALS, StyleSpec, check_style

# An item drops out when a sentence happens to contain its title, as "it is sunny" does for "It".
SPARE_ITEMS = 2
# The size of the paper's study, which `supported_styles` assumes.
USUAL_RATINGS, USUAL_TRIALS = 12, 6


def check_support(model: Model, styles: Sequence[StyleSpec], ratings_asked: int) -> None:
    """Raise `DatasetError` unless any `ratings_asked` items of the pool, rated anyhow, can be followed up.

    `styles` has an entry for each trial.
    """
    distinct = {spec.name: spec for spec in styles}
    if len(distinct) > MAX_STYLES or len(styles) > MAX_TRIALS:
        raise DatasetError(
            f"The study has {len(distinct)} styles and {len(styles)} trials, "
            f"and may have at most {MAX_STYLES} and {MAX_TRIALS}."
        )
    for spec in styles:
        if spec != distinct[spec.name]:
            raise DatasetError(f"Two different styles are named “{spec.name}”.")
    _check_size(model, ratings_asked, len(styles))
    for spec in distinct.values():
        try:
            check_style(spec)
            _check_items_exist(model, spec)
            _check_coverage(model, style_for(spec), ratings_asked, len(styles))
        except ValueError as error:
            raise DatasetError(f"The {spec.name} style cannot be used. {error}") from error


def supported_styles(dataset: Dataset) -> dict[str, str | None]:
    """For each built-in kind, None or the reason why this data cannot carry it in a study of usual size.

    A template or a table of texts can be judged only once it is written, so they just need enough items.
    """
    # What can be said of an item does not depend on its rank, so the mean stands in for a recommender.
    # A study may add a factor that the data lacks.
    model = fit(dataset, {"situation": ["any"]}, Settings(method="mean"))

    def reason(style: Style) -> str | None:
        try:
            _check_size(model, USUAL_RATINGS, USUAL_TRIALS)
            _check_coverage(model, style, USUAL_RATINGS, USUAL_TRIALS)
        except DatasetError as error:
            return str(error)
        return None

    reasons = {kind: reason(style) for kind, style in STYLES.items()}
    return reasons | dict.fromkeys(("template", "texts"), reasons["None"])


def _check_size(model: Model, ratings_asked: int, trials: int) -> None:
    if not 1 <= ratings_asked <= len(model.rating_pool):
        raise DatasetError(
            f"The study asks for {ratings_asked} ratings, but with this data set "
            f"participants can rate from 1 to {len(model.rating_pool)} items."
        )
    needed, available = ratings_asked + trials + SPARE_ITEMS, len(model.item_numbers)
    if available < needed:
        raise DatasetError(f"The study needs at least {needed} items, and the data set has {available}.")


def _check_items_exist(model: Model, spec: StyleSpec) -> None:
    unknown = [item for item in spec.texts if item not in model.item_numbers]
    if unknown:
        others = f", nor {len(unknown) - 1:,} more of its items" if len(unknown) > 1 else ""
        raise DatasetError(f"It has a text for item “{unknown[0]}”, but the data set has no such id{others}.")


def _check_coverage(model: Model, style: Style, ratings_asked: int, trials: int) -> None:
    """Any style may be paired with any item, so each must cover as many as the whole study has trials."""
    needed = trials + SPARE_ITEMS
    if style.personal:
        if not _always_has_items(model, style, ratings_asked, needed):
            raise DatasetError(f"It could not be shown truthfully to everyone. It needs {style.needs}.")
        return
    most = 0
    for case in _plausible_cases(model, ratings_asked):
        found = islice(explained(model.facts, style.claims(model.facts, case)), needed + ratings_asked)
        items = {model.facts.item_ids[item] for item, _ in found}
        if case.failures:
            raise DatasetError(f"Its code raised {', '.join(case.failures.values())}")
        # Another participant may be asked to rate the very items that the style can explain.
        most = max(most, len(items) - min(ratings_asked, len(items & {*model.rating_pool})))
        if most >= needed:
            return
    count = f" The study takes {needed} besides those rated, and only {most} are certain." if most else ""
    raise DatasetError(f"It needs {style.needs}.{count}")


def _plausible_cases(model: Model, ratings_asked: int) -> Iterator[Case]:
    """Someone who rates the best-known items as the crowd does, then someone who loves them all."""
    situation = {name: conditions[0] for name, conditions in model.factors.items() if conditions}
    wording = Wording("this item", "you are in this situation" if situation else "")
    items = model.rating_pool[:ratings_asked]
    opinions = [model.facts.opinions_of(model.item_numbers[item])[1] for item in items]
    usual = [max(1, round(model.scale.to_five(given).mean())) if len(given) else 3 for given in opinions]
    for ratings in (usual, [5] * len(items)):
        history = [Rated(item, rating, situation) for item, rating in zip(items, ratings, strict=True)]
        yield case_of(model, history, situation, rank(model, history, situation), wording)


def _always_has_items(model: Model, style: Style, ratings_asked: int, needed: int) -> bool:
    """Whether every draw from the pool must include an item that is enough for the style by itself."""
    pool = np.array([model.item_numbers[item] for item in model.rating_pool])
    insufficient = 0
    for item in pool:
        case = Case(np.array([item]), np.array([1.0]), {}, Wording("", ""))
        usable = covered(style.claims(model.facts, case))
        usable[item] = False
        # At worst, the rest of the draw uses up items that the style could have explained.
        insufficient += (
            int(np.count_nonzero(usable)) - min(ratings_asked - 1, int(usable[pool].sum())) < needed
        )
        if insufficient == ratings_asked:
            return False
    return True
