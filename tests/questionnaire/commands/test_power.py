import io
import json

import pytest
from django.core.management import CommandError, call_command

from analysis.power import plan_from_effect

PILOT = "Participant;Style;Seconds\n1;A;4,5\n1;B;3,5\n2;A;6\n2;B;4\n3;A;8\n3;B;5\n"


def run(*arguments):
    out = io.StringIO()
    call_command("power", *map(str, arguments), stdout=out)
    return out.getvalue()


@pytest.fixture
def pilot(tmp_path):
    path = tmp_path / "pilot.csv"
    path.write_text(PILOT)
    return path


def test_an_effect_size_prints_the_sentence_and_the_power_nearby():
    sentence, _, *lines = run("--effect", 0.5).splitlines()
    assert sentence == plan_from_effect(0.5).sentence
    assert lines == [
        "Participants   Power",
        "          18   18.3%",
        "          30   39.6%",
        "          48   68.7%",
        "          60   81.8%  <- planned",
        "          78   92.8%",
        "          90   96.4%",
        "         120   99.4%",
        "",
        "The repeated-measures ANOVA alone would need about 54.",
    ]


def test_json_carries_the_design_that_was_asked_for():
    plan = json.loads(run("--effect", 0.5, "--styles", 2, "--power", 0.9, "--alpha", 0.01, "--json"))
    assert [plan[key] for key in ("styles", "power", "alpha", "minimum", "participants")] == [
        2,
        0.9,
        0.01,
        63,
        64,
    ]


@pytest.mark.parametrize(("options", "styles"), [([], 2), (["--styles", 6], 6)])
def test_a_pilot_file_gives_the_sd_and_unless_told_otherwise_the_styles(pilot, options, styles):
    plan = json.loads(run("--pilot", pilot, "--measure", "Seconds", "--difference", 0.5, "--json", *options))
    assert (plan["pilot"]["sd"], plan["pilot"]["difference"], plan["styles"]) == (1, 0.5, styles)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "Give either --effect, or all of"),
        (["--effect", 0.5, "--difference", 1], "Give either --effect, or all of"),
        (["--pilot", "pilot.csv", "--measure", "seconds"], "Give either --effect, or all of"),
        (["--effect", 0.5, "--power", 80], "Power must be from 0.5 to 0.9999"),
        (["--pilot", "pilot.csv", "--measure", "trust", "--difference", 1], "The table has no measure trust"),
        (
            ["--pilot", "gone.csv", "--measure", "trust", "--difference", 1],
            "gone.csv: The file cannot be read",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(pilot, monkeypatch, options, cause):
    monkeypatch.chdir(pilot.parent)
    with pytest.raises(CommandError, match=cause):
        run(*options)
