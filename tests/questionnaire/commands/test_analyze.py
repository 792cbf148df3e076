import io
import json
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from analysis.output.document import About
from analysis.output.files import file_names
from analysis.output.text import summary_text
from analysis.report import analyze
from analysis.results import Report
from analysis.settings import WEIGHT_PRESETS, Settings

REFERENCE = Path(__file__).parents[2] / "analysis" / "reference"
SMALL = REFERENCE / "two-styles.csv"
TINY = "participant,style,seconds\n1,A,2\n1,B,3\n2,A,4\n2,B,7\n"


def run(*arguments):
    """What the command prints on standard output, and on standard error."""
    out, err = io.StringIO(), io.StringIO()
    call_command("analyze", "--resamples", "20", *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def report_of(*arguments):
    return msgspec.json.decode(run(*arguments, "--json")[0], type=Report)


def text_table(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("case", ["paper", "dropouts", "repeated-trials", "two-styles"])
def test_each_reference_case_prints_the_report_that_is_held_against_r(case):
    path = REFERENCE / f"{case}.csv"
    assert report_of(path) == analyze(text_table(path), Settings(resamples=20))


def test_without_json_it_prints_the_summary():
    assert run(SMALL) == (summary_text(report_of(SMALL), About(title="Report on two-styles.csv")), "")


def as_german_csv(table, path):
    table = table.assign(seconds=table["seconds"].str.replace(".", ","))
    text = "sep=;\r\nPilotstudie März\r\n\r\n" + table.to_csv(sep=";", index=False, lineterminator=";\r\n")
    path.write_bytes(text.encode("cp1252"))


def as_unicode_text(table, path):
    headers = [name.title().replace("_", "") for name in table]
    table.to_csv(path, sep="\t", header=headers, encoding="utf-16")


def as_workbook(table, path):
    numbers = {name: pd.to_numeric(table[name]) for name in table.columns.drop("style")}
    with path.open("wb") as file:
        table.assign(**numbers).to_excel(file, startrow=2, startcol=1, index=False, engine="openpyxl")


@pytest.mark.parametrize("save", [as_german_csv, as_unicode_text, as_workbook])
def test_an_awkward_file_gives_the_clean_files_report(save, tmp_path):
    clean = REFERENCE / "repeated-trials.csv"
    save(text_table(clean), tmp_path / "awkward")
    assert report_of(tmp_path / "awkward") == report_of(clean)


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("Provider", WEIGHT_PRESETS["provider"]),
        ("Trust = 2, efficiency=0.5", {"trust": 2, "efficiency": 0.5}),
    ],
)
def test_the_options_become_the_reports_settings(text, weights):
    report = report_of(SMALL, "--weights", text, "--operator", "max_min", "--seed", 7, "--resamples", 0)
    assert report.provenance.settings == Settings(weights, "max_min", 7, 0)


def test_out_writes_every_file_and_leaves_the_json_alone_on_standard_output(tmp_path):
    folder = tmp_path / "new" / "report"
    out, err = run(saved(tmp_path / "tiny.csv", TINY), "--json", "--out", folder)
    names = file_names(msgspec.json.decode(out, type=Report))
    assert {path.name for path in folder.iterdir()} == set(names)
    assert json.loads((folder / "report.json").read_bytes()) == json.loads(out)
    assert err == f"Wrote {len(names)} files to {folder}.\n"


def test_out_never_overwrites_the_table(tmp_path):
    table = saved(tmp_path / "results.txt", TINY)
    with pytest.raises(CommandError, match="The report would overwrite"):
        run(table, "--out", tmp_path)
    assert list(tmp_path.iterdir()) == [table]
    assert table.read_text() == TINY


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    table = saved(tmp_path / "tiny.csv", TINY)
    with pytest.raises(CommandError, match="The report cannot be written to"):
        run(table, "--out", table / "report")


def test_a_misspelt_measure_is_pointed_out(tmp_path):
    table = saved(tmp_path / "a.csv", "participant,style,trust,satisfation,age\n1,A,3,4,30\n")
    assert run(table)[1] == "The column satisfation is ignored. If it is satisfaction, rename it.\n"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", [], "a.csv: The file is empty."),
        ("participant,style,score\n1,A,3\n", [], "Its columns are: participant, style, score."),
        ("Pilot\n\n" + TINY + '3,A,"very\nslow"\n', [], "a.csv: Row 8, column seconds: “very slow” is not a"),
        (TINY, ["--weights", "trust=1,5"], "It cannot read '5'."),
        (TINY, ["--weights", "trust=1,trust=2"], "--weights names trust twice."),
        (TINY, ["--weights", "fun=1"], "There is no aim 'fun' to weigh."),
        (TINY, ["--operator", "mean"], "There is no operator 'mean'."),
    ],
)
def test_bad_input_is_refused_in_one_line(text, options, cause, tmp_path):
    with pytest.raises(CommandError) as error:
        run(saved(tmp_path / "a.csv", text), *options)
    (line,) = str(error.value).splitlines()
    assert cause in line


def test_the_command_needs_no_database_and_writes_nothing(tmp_path):
    manage = Path(__file__).parents[3] / "manage.py"
    environment = os.environ | {"RECWHY_HOME": str(tmp_path / "home"), "DATABASE_URL": ""}
    command = [sys.executable, manage, "analyze", SMALL, "--json"]
    printed = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert json.loads(printed.stdout)["styles"] == ["Avg", "Simi"]
    assert list(tmp_path.iterdir()) == []
