"""What the commands that take a response table share."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path

import pandas as pd
from django.core.management import CommandError

from analysis.responses import COLUMNS, KEYS
from analysis.settings import AIMS
from questionnaire.study.tables import TableError, read_table


def read_responses(path: Path, warn: Callable[[str], None]) -> pd.DataFrame:
    try:
        table = read_table(path, required=KEYS, wanted=COLUMNS, sheet="responses")
    except TableError as error:
        raise refusal(error) from None
    unread = table.attrs.pop("unread")
    absent = [name for name in COLUMNS if name not in table]
    for name in unread:
        for meant in get_close_matches(name, absent, n=1, cutoff=0.8):
            warn(f"The column {name} is ignored. If it is {meant}, rename it.")
    if table.columns.intersection(["seconds", *AIMS]).empty:
        # It may hold no measure at all, and the message that says so lists the columns it does have.
        return table.assign(**dict.fromkeys(unread[:20], ""))
    return table


def refusal(cause: object) -> CommandError:
    """One line, even when the cause quotes a cell of several."""
    return CommandError(" ".join(str(cause).split()))
