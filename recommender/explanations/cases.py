"""From a participant's ratings to what the styles need to know of them."""

from collections.abc import Mapping, Sequence

import numpy as np

from recommender.explanations.facts import Case
from recommender.explanations.wording import Wording
from recommender.model import Model
from recommender.ranking import Ranking, Rated, as_arrays


def case_of(
    model: Model, history: Sequence[Rated], situation: Mapping[str, str], ranking: Ranking, wording: Wording
) -> Case:
    scale = model.scale
    predicted = np.zeros(len(model.item_numbers))
    predicted[ranking.items] = scale.from_five(ranking.scores).clip(scale.lowest, scale.highest)
    return Case(*as_arrays(model, history), dict(situation), wording, predicted)
