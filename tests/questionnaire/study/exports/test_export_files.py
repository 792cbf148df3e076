import io
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import msgspec
import openpyxl
import pytest
from django.db import connection

from analysis.results import Excluded, Report
from analysis.settings import Settings
from questionnaire.management.commands.analyze import analyze_file
from questionnaire.models import Cohort, Participant, Study
from questionnaire.study import reporting
from questionnaire.study.designs import NOTICES
from questionnaire.study.drafting import StudyError
from questionnaire.study.exclusion import exclude_by_hand
from questionnaire.study.exports import records, workbook
from questionnaire.study.tables import TableError, read_table
from questionnaire.study.withdrawal import delete_participant
from tests.support.exports import awkward_design, exported, exported_rows, rows_in, take_part
from tests.support.services import program
from tests.support.studies import add_finishers

pytestmark = pytest.mark.django_db

TABLES = ["responses", "wide", "ratings", "participants", "trials", "codebook"]
QUICK = Settings(weights={"trust": 2.0, "efficiency": 1.0}, resamples=20, exploratory=False)


@pytest.fixture
def design():
    return awkward_design()


@pytest.fixture
def no_charts(monkeypatch):
    """Drawing them takes most of a small zip's time."""
    monkeypatch.setattr("analysis.output.charts.render.render_svg", lambda drawing: b"<svg/>")


def fill(design):
    study = Study.objects.get()
    add_finishers(study, 7)
    take_part(design, panel_id="secret-panel-id")
    take_part(design, pages=12)
    exclude_by_hand(Participant.objects.earliest("pk"), "n/a")
    exclude_by_hand(take_part(design), "-trop pressé")
    reporting.change_settings(study.enrolling_id, QUICK, "tester")


def dashboard_report(design):
    report = reporting.order_report(design.cohort_id)
    reporting.build_report(report.pk)
    report.refresh_from_db()
    return msgspec.json.decode(report.results, type=Report)


def sheets_of(design):
    return openpyxl.load_workbook(io.BytesIO(exported(design, "study.xlsx")))


def test_analysing_an_export_gives_the_dashboards_report(tmp_path):
    design = awkward_design(styles=[{"name": "Avg"}, {"name": "+Ge\u0301ne\u0301ral", "kind": "Per"}])
    fill(design)
    expected = dashboard_report(design)

    assert (expected.participants, expected.excluded) == (
        7,
        [Excluded(1, "-trop pressé"), Excluded(1, "“n/a”")],
    )
    for name in ("responses.csv", "study.xlsx"):
        (tmp_path / name).write_bytes(exported(design, name))
        assert analyze_file(tmp_path / name, QUICK, warn=pytest.fail) == expected


def test_the_zip_holds_the_tables_the_protocol_and_the_report_and_no_secret(design, no_charts, monkeypatch):
    fill(design)
    monkeypatch.setitem(NOTICES, design.kind, "Only a pilot.")

    archive = ZipFile(io.BytesIO(exported(design, "study.zip")))

    files = {name: archive.read(name) for name in archive.namelist()}
    for secret in ("secret-panel-id", "the-study", *Participant.objects.values_list("token", flat=True)):
        assert secret.encode() not in b"".join(files.values())
    assert files.pop("protocol.toml") == Cohort.objects.get(pk=design.cohort_id).protocol.encode()
    assert msgspec.json.decode(files.pop("report.json"), type=Report) == dashboard_report(design)
    assert b"Only a pilot." in files.pop("report.html")
    assert files.pop("analysis.R").startswith(b"# Repeats")
    assert files == {f"{table}.csv": exported(design, f"{table}.csv") for table in TABLES}


def run_r(design, folder):
    rscript = program("Rscript")
    ZipFile(io.BytesIO(exported(design, "study.zip"))).extractall(folder)
    return subprocess.check_output([rscript, "analysis.R"], cwd=folder, encoding="utf-8")


def test_the_r_script_repeats_the_reports_numbers(design, tmp_path, no_charts):
    fill(design)

    assert run_r(design, tmp_path).startswith("7 participants, after excluding 2")

    ours, compared = json.loads((tmp_path / "report.json").read_bytes()), 0
    for path in (tmp_path / "r-results").iterdir():
        for row in rows_in(path.read_bytes()):
            found = ours["measures"][row.pop("measure")][path.stem] if "measure" in row else ours[path.stem]
            found = found[row.pop("style")] if "style" in row else found
            if "a" in row:
                pair = row.pop("a"), row.pop("b")
                [found] = (each for each in found if (each["a"], each["b"]) == pair)
            theirs = {name: float(value) if value else None for name, value in row.items()}
            assert {name: found[name] for name in row} == pytest.approx(theirs, abs=1e-6), path.stem
            compared += 1
    assert compared == 10 * (3 + 1 + 3 + 1 + 1 + 3) + 3 * 15


def test_a_study_that_nobody_has_finished_still_exports(design, tmp_path):
    assert run_r(design, tmp_path).startswith("0 participants")
    assert json.loads((tmp_path / "report.json").read_bytes())["participants"] == 0
    assert sheets_of(design).sheetnames == TABLES


@pytest.mark.parametrize("remark", ["=1+1", "007", "https://example.org é", "<r><t>&</r>"])
def test_the_workbook_keeps_text_as_text_and_numbers_as_numbers(design, remark):
    take_part(design, remarks=remark)

    header, row = sheets_of(design)["wide"].rows

    cells = {name.value: (cell.value, cell.data_type) for name, cell in zip(header, row, strict=True)}
    assert (cells["remarks"], cells["fun"], cells["excluded"]) == ((remark, "s"), (1, "n"), (None, "n"))


def test_a_full_sheet_continues_on_another_and_is_not_analysed_in_part(design, monkeypatch):
    monkeypatch.setattr(workbook, "EXCEL_ROWS", 11)
    take_part(design)
    take_part(design)

    sheets = sheets_of(design)

    first, second = (list(sheets[name].values) for name in ("responses", "responses 2"))
    assert (len(first), second[0], "ratings 2" in sheets) == (11, first[0], False)
    assert [row[12] for row in first[1:] + second[1:]] == [
        row["item"] for row in exported_rows(design, "responses.csv")
    ]
    with pytest.raises(TableError, match="“responses” and “responses 2” both"):
        read_table(io.BytesIO(exported(design, "study.xlsx")), ["participant", "style"], sheet="responses")


def test_a_cell_too_long_for_excel_is_refused(design):
    take_part(design).trials.update(sentence="x" * 32_768)

    with pytest.raises(StudyError, match="column explanation of responses has 32,768"):
        exported(design, "study.xlsx")


@pytest.mark.django_db(transaction=True)
def test_a_withdrawal_in_mid_export_changes_none_of_its_files(design, monkeypatch, no_charts):
    people = [take_part(design), take_part(design)]
    add_answers = records.add_answers

    def withdraw():
        delete_participant(people[1], "tester")
        connection.close()

    def after_a_withdrawal(*arguments):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(withdraw).result()
        add_answers(*arguments)

    monkeypatch.setattr(records, "PARTICIPANTS_A_QUERY", 1)
    monkeypatch.setattr(records, "add_answers", after_a_withdrawal)

    archive = ZipFile(io.BytesIO(exported(design, "study.zip")))

    assert Participant.objects.count() == 1
    assert [len(rows_in(archive.read(f"{table}.csv"))) for table in TABLES[:5]] == [12, 2, 10, 2, 12]
    assert json.loads(archive.read("report.json"))["participants"] == 2
