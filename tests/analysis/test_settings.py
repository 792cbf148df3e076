import subprocess
import sys

import msgspec
import numpy as np
import pytest

from analysis.settings import Settings


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"weights": {"beauty": 1}}, "no aim 'beauty'"),
        *(({"weights": {"trust": bad}}, "weight of trust") for bad in (-1, np.nan, np.inf, "1", None)),
        ({"weights": {"trust": 0}}, "At least one aim"),
        ({"operator": "mean"}, "no operator 'mean'"),
        ({"seed": -1}, "The seed"),
        ({"seed": 1.5}, "The seed"),
        ({"resamples": 100_001}, "from 0 to 100,000"),
    ],
)
def test_invalid_settings_are_refused(choices, message):
    with pytest.raises(ValueError, match=message):
        Settings(**choices)


def test_weights_are_kept_as_a_copy_that_json_can_hold():
    weights = {"trust": np.float32(2)}
    settings = Settings(weights)
    weights["trust"] = -1
    assert msgspec.json.decode(msgspec.json.encode(settings), type=Settings).weights == {"trust": 2}


def test_settings_and_results_import_without_the_numerical_libraries():
    code = "import sys, analysis.results; print(sorted({'numpy', 'pandas', 'scipy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
