import re
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest

from analysis.output.document import About
from analysis.output.files import file_names, render_file
from analysis.output.text import summary_text
from analysis.results import Report
from tests.analysis.output.reports import CASES, NOTICE, report

DOCUMENTS = ["report.html", "report.json", "tables.tex", "results.txt", "methods.txt"]


def text_of(name, case, **about):
    return render_file(name, report(case), About(**about)).decode()


def test_an_empty_report_has_its_documents_and_no_charts():
    assert file_names(report("empty")) == DOCUMENTS
    assert (
        summary_text(report("empty"), About()) == "Study report\n============\n\nThere are no answers yet.\n"
    )


def test_file_names_are_safe_and_distinct_whatever_the_styles_are_called():
    names = file_names(report("awkward names"))
    assert [name for name in names if not re.fullmatch(r"[a-z0-9-]{1,60}\.[a-z]+", name)] == []
    assert len({name for name in names if name.startswith("correlations")}) == 24


@pytest.mark.parametrize("name", ["../report.html", "distribution-trust.png", "distribution-seconds.svg", ""])
def test_a_file_that_is_not_listed_is_a_key_error(name):
    with pytest.raises(KeyError):
        render_file(name, report("only trust"), About())


def test_files_are_the_same_from_any_thread():
    def render(name):
        return render_file(name, report("only trust"), About())

    names = file_names(report("only trust"))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(render, names)) == list(map(render, names))


def test_every_text_format_carries_the_notice():
    names = [name for name in file_names(report("only trust")) if not name.endswith(".pdf")]
    assert [
        name for name in names if "Pilot data" not in text_of(name, "only trust", notice="Pilot data")
    ] == []
    assert f"!! {NOTICE}\n" in summary_text(report("only trust"), About(notice=NOTICE))


def test_the_json_reads_back_as_the_report():
    assert msgspec.json.decode(text_of("report.json", "dropouts", notice=NOTICE), type=Report) == report(
        "dropouts"
    )


def test_results_are_apa_lines():
    assert text_of("results.txt", "two-styles").splitlines()[:9] == [
        "Decision time",
        "",
        "Repeated-measures ANOVA: F(1, 14) = 0.05, p = .828, η²G = .001, ε = 1.00, N = 15.",
        "Friedman test: χ²(1, N = 15) = 0.60, p = .439, W = .040.",
        "The paper's one-way ANOVA: F(1, 28) = 0.02, p = .900, η² = .001.",
        "Avg: M = 3.85, SD = 1.53, 95% CI [3.01, 4.70], Mdn = 3.66, n = 15.",
        "Simi: M = 3.93, SD = 1.83, 95% CI [2.92, 4.95], Mdn = 3.68, n = 15.",
        "Paired Tukey, Avg − Simi: difference = −0.08, 95% CI [−0.84, 0.68], p = .828, dz = −0.06.",
        "The paper's Tukey HSD, Avg − Simi: difference = −0.08, 95% CI [−1.34, 1.18], p = .900.",
    ]


def test_the_methods_give_the_protocol_and_then_only_the_analysis_that_ran():
    text = text_of("methods.txt", "only trust", methods="People rated films.")
    assert text.startswith("People rated films.\n\nWe analysed 882 trials by 147 participants")
    assert "50 bootstrap resamples of participants (seed 0)" in text
    assert re.findall("logarithms|Spearman|Greenhouse", text) == ["Greenhouse"]
    assert "ANOVA" not in text_of("methods.txt", "one participant")


def test_the_methods_name_the_exploratory_tree_only_when_its_rules_are_shown():
    sentence = "predicted satisfaction from the other aims, cross-validated in 5 folds by participant."
    assert sentence in text_of("methods.txt", "paper")
    assert "xploratory" not in text_of("methods.txt", "only trust")


@pytest.mark.parametrize("case", CASES)
def test_the_summary_fits_100_columns_and_cannot_control_the_terminal(case):
    for line in summary_text(report(case), About(title="Long " * 30)).split("\n"):
        assert sum(1 + (unicodedata.east_asian_width(character) == "W") for character in line) <= 100
        assert line.isprintable()


def test_the_summary_lines_up_its_tables():
    assert "\nContent            5.37   −0.02      0.65\n" in summary_text(report("paper"), About())


def test_pages_and_text_import_no_heavy_library():
    script = """
import sys, msgspec
from analysis.output import document, files, html, sections, text
from analysis.results import Report
report, about = msgspec.json.decode(sys.stdin.buffer.read(), type=Report), document.About()
text.summary_text(report, about), files.file_names(report), files.render_file("tables.tex", report, about)
[html.section_html(section, lambda name, suffix: name) for section in sections.build_sections(report, about)]
print(sorted({"matplotlib", "numpy", "pandas", "scipy", "django"} & sys.modules.keys()))
"""
    stored, root = msgspec.json.encode(report("two-styles")), Path(__file__).parents[3]
    run = subprocess.run(
        [sys.executable, "-c", script], input=stored, cwd=root, capture_output=True, check=True
    )
    assert run.stdout.strip() == b"[]"
