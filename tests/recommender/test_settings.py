import json
import subprocess
import sys
from dataclasses import asdict, fields

import pytest

from recommender.scorers import scorer_names
from recommender.settings import Settings


def test_settings_survive_json():
    settings = Settings(clusters=3, situation_threshold=0.25)

    assert Settings(**json.loads(json.dumps(asdict(settings)))) == settings


def test_importing_settings_loads_no_numerical_library():
    code = "import sys, recommender.settings; print({'numpy', 'pandas', 'scipy'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        ("relaxed_min_ratings", 0, "at least 1"),
        ("damping", float("nan"), "at least 0"),
        ("situation_threshold", 1.5, "from -1 to 1"),
        ("max_neighbours", 2, "at least 3"),
    ],
)
def test_refuses_a_setting_out_of_range(name, value, allowed):
    with pytest.raises(ValueError, match=f"{name} must be {allowed}"):
        Settings(**{name: value})


@pytest.mark.parametrize("field", fields(Settings), ids=lambda field: field.name)
def test_a_form_can_describe_each_setting_and_tell_its_methods(field):
    assert field.metadata["help"].endswith(".")
    assert set(field.metadata["methods"]) <= set(scorer_names())
