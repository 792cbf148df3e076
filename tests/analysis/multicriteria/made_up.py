"""Surveys and ratings with a known structure, or with none."""

import numpy as np
import pandas as pd

from analysis.settings import AIMS
from tests.analysis.response_tables import table_of


def graded(values):
    return np.clip(np.round(values), 1, 5)


def survey(seed, participants=147, drive=0.0, taste=0.0, generosity=0.0, style_effect=0.0):
    """Six styles, A to F, and answers with a noise of one grade.

    Satisfaction rises by `drive` with each grade of trust, and by 0.6 of that with transparency. Two people
    in three like A and B by `taste` grades and dislike E and F, and the third does the opposite. Each person
    adds their own `generosity`, and each style its own effect, to satisfaction alone.
    """
    random = np.random.default_rng(seed)
    answers = {aim: graded(random.normal(3.2, 1.1, (participants, 6))) for aim in AIMS}
    sides = np.where(np.arange(participants) % 3, 1, -1)
    expected = (
        3.2
        + drive * (answers["trust"] - 3.2 + 0.6 * (answers["transparency"] - 3.2))
        + taste * np.outer(sides, [1, 1, 0, 0, -1, -1])
        + random.normal(0, generosity, (participants, 1))
        + style_effect * np.linspace(-1, 1, 6)
    )
    return table_of(**answers | {"satisfaction": graded(random.normal(expected))})


def ratings(seed=0, users=40, items=10):
    """Everyone rates everything. The overall rating is the story's, and the sound is noise."""
    random = np.random.default_rng(seed)
    user, item = np.indices((users, items)).reshape(2, -1)
    story = graded(random.normal(3 + random.normal(size=users)[user] + random.normal(size=items)[item], 0.5))
    sound = random.integers(1, 6, len(user))
    table = pd.DataFrame({"user": user, "item": item, "overall": story, "story": story, "sound": sound})
    table.loc[0, "overall"] = 6 - story[0] if story[0] != 3 else 4  # An exact copy would be left out.
    return table.astype(int).set_axis(table.index + 2)
