"""An order and a hash for trials that depend on the answers alone.

Sums and resamples depend on order. Taking it from the answers makes them the same for shuffled rows, and
for ids that were anonymised or lost their leading zeros.
"""

import hashlib
import json
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.numeric import Floats, Integers


class Fingerprint(NamedTuple):
    participant_order: Integers
    trial_order: Integers
    sha256: str


def fingerprint(
    person: Integers, style: Integers, styles: list[str], values: dict[str, Floats]
) -> Fingerprint:
    """From each trial's participant, style and values."""
    content = pd.DataFrame({"style": style} | values).fillna(-1.0)  # NaN has many bit patterns
    trial_hashes = pd.util.hash_pandas_object(content, index=False).to_numpy()
    person_hashes = np.zeros(person.max(initial=-1) + 1, dtype=np.uint64)
    np.add.at(person_hashes, person, trial_hashes)
    participant_order = np.argsort(person_hashes)
    renumbered = np.argsort(participant_order)[person]
    trial_order = np.lexsort((trial_hashes, renumbered))

    digest = hashlib.sha256(json.dumps([styles, list(values)]).encode())
    for column in (renumbered, *(content[name].to_numpy() for name in content)):
        digest.update(column[trial_order].astype("<f8").tobytes())
    return Fingerprint(participant_order, trial_order, digest.hexdigest())
