import subprocess
import sys
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
import pytest

from analysis.multicriteria import drivers, preferences
from analysis.multicriteria.exploratory import explore
from analysis.output.document import About
from analysis.output.files import file_names, render_file
from analysis.output.sections import build_sections
from analysis.output.text import summary_text
from analysis.responses import validate
from analysis.results import Report
from analysis.settings import AIMS, Settings
from tests.analysis.multicriteria.made_up import survey
from tests.analysis.output.reports import AWKWARD_NAMES, findings, page, section
from tests.analysis.response_tables import report_of

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

PLANTED = survey(0, drive=0.7, taste=1.2)


def explored(table):
    return explore(validate(table), Settings())


@cache
def planted_report():
    return report_of(PLANTED)


def test_planted_drivers_are_found():
    found = explored(survey(0, drive=0.7)).drivers
    assert sorted(found.importance, key=found.importance.get)[-2:] == ["transparency", "trust"]
    assert {aim for rule in found.rules for aim, _ in rule.conditions} == {"trust", "transparency"}
    assert {(rule.conditions[0], rule.conclusion) for rule in found.rules} >= {
        (("trust", "Low"), "Low"),
        (("trust", "High"), "High"),
    }


def test_planted_segments_are_found():
    found = explored(survey(0, taste=1.5)).preferences
    assert [(s.participants, sorted(s.preferred)) for s in found.segments] == [
        (98, ["A", "B"]),
        (49, ["E", "F"]),
    ]


@pytest.mark.parametrize("nuisance", [{}, {"generosity": 0.7, "style_effect": 0.7}])
def test_noise_shows_nothing(nuisance):
    found = [explored(survey(seed, 60, **nuisance)) for seed in range(15)]
    assert [(each.drivers, each.preferences) for each in found] == [(None, None)] * 15


def test_folds_by_participant_give_no_credit_for_recognising_a_person():
    people = survey(0, 40)
    same_for_every_style = people.assign(**people.groupby("participant")[list(AIMS)].transform("first"))
    assert "do not predict satisfaction" in explored(same_for_every_style).undefined["drivers"]


def test_unstable_segments_are_not_shown(monkeypatch):
    monkeypatch.setattr(preferences, "MIN_STABILITY", 1.01)
    assert explored(PLANTED).undefined["preferences"].startswith("the segments change from one subsample")


@pytest.mark.parametrize(
    ("table", "part", "reason"),
    [
        (survey(0, 29, drive=1), "drivers", "it takes 30 participants"),
        (survey(0, 49, taste=2), "preferences", "it takes 50 participants"),
        (PLANTED[["participant", "style", "satisfaction"]], "drivers", "no other aim was answered"),
        (PLANTED[PLANTED["style"] < "C"], "preferences", "it takes three styles"),
        (PLANTED.assign(satisfaction=np.nan), "drivers", "and the study has 0"),
        (PLANTED.assign(satisfaction=1), "preferences", "no more than chance"),
        (PLANTED.assign(**dict.fromkeys(AIMS, 5)), "drivers", "0.00 against 0.00"),
    ],
)
def test_a_degenerate_table_gives_the_reason(table, part, reason):
    assert reason in explored(table).undefined[part]


def test_an_aim_that_nobody_answered_and_a_grade_that_nobody_gave_change_little():
    table = survey(0, drive=0.7)
    found = explored(
        table.assign(efficiency=np.nan, satisfaction=table["satisfaction"].clip(upper=4))
    ).drivers
    assert (found.rows, "efficiency" in found.sets, found.branches[0].shares[4]) == (882, False, 0)


def test_a_large_study_is_sampled_alike_in_any_row_order_and_says_so(monkeypatch):
    monkeypatch.setattr(drivers, "MAX_PARTICIPANTS", 120)
    monkeypatch.setattr(preferences, "MAX_PARTICIPANTS", 120)
    report = report_of(PLANTED)
    assert report == report_of(PLANTED.sample(frac=1, random_state=0))
    assert report.exploratory.undefined == {}
    assert (
        "Based on 120 participants, a seeded random sample of 147." in page(section(report, "drivers")).text
    )


def test_it_can_be_switched_off():
    report = report_of(PLANTED, exploratory=False)
    assert findings(report) == findings(planted_report())
    assert "because the exploratory analysis is switched off" in page(section(report, "drivers")).text


def test_it_reaches_every_format_and_survives_storage():
    report = planted_report()
    rule = report.exploratory.drivers.rules[0].sentence("satisfaction")
    assert rule in summary_text(report, About())
    assert rule.encode() in render_file("tables.tex", report, About())
    assert {"drivers-tree.svg", "drivers-memberships.pdf"} <= set(file_names(report))
    assert b"Trust is High" in render_file("drivers-tree.svg", report, About())
    stored = msgspec.json.decode(msgspec.json.encode(report, order="sorted"), type=Report)
    assert build_sections(stored, About()) == build_sections(report, About())


def test_a_preferred_style_stays_text():
    shown = page(section(report_of(PLANTED.replace({"style": {"A": AWKWARD_NAMES[0]}})), "drivers"))
    assert (shown.script, AWKWARD_NAMES[0] in shown.dd.text) == (None, True)


def test_a_report_without_segments_does_not_import_scikit_learn():
    script = """
import sys
from analysis.report import analyze
from tests.analysis.multicriteria.made_up import survey
print(bool(analyze(survey(0, drive=0.7)).exploratory.drivers), "sklearn" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3], capture_output=True)
    assert run.stdout.split() == [b"True", b"False"]
