import unicodedata
from dataclasses import replace
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from questionnaire.models import Participant
from questionnaire.study.designs import Design
from questionnaire.study.exports.columns import EXCLUDED
from questionnaire.study.exports.tables import TRIAL_ANSWERS, read_tables, responses

if TYPE_CHECKING:
    import pandas as pd


def response_table(design: Design, participants: QuerySet[Participant]) -> "pd.DataFrame":
    """The columns of responses.csv that the analysis reads. Call it within `snapshot()`."""
    import numpy as np
    import pandas as pd

    from analysis.responses import COLUMNS

    whole = responses(design)
    own = [column for column in whole.own if column.name in COLUMNS]
    table = replace(whole, needs=TRIAL_ANSWERS, own=own, last=[EXCLUDED])
    parts = {column.name: [np.empty(0, object if column.is_text else float)] for column in table.columns}
    for _, cells in read_tables(design, [table], participants.order_by("pk")):
        for arrays, column in zip(parts.values(), cells, strict=True):
            arrays.append(np.array(column, arrays[0].dtype))
    frame = pd.DataFrame({name: np.concatenate(parts.pop(name)) for name in list(parts)}, copy=False)
    # As the file reader spells them, or an export of the same answers would have another hash.
    styles = {style.name: unicodedata.normalize("NFC", style.name) for style in design.protocol.styles}
    return frame.assign(style=frame["style"].map(styles))
