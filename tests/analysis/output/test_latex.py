import shutil
import subprocess

import pytest

from analysis.output.document import About
from analysis.output.files import render_file
from analysis.output.latex_text import latex
from analysis.output.markup import italic, swatch
from tests.analysis.output.reports import NOTICE, report


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("$x$ 5% a_b & #1", r"\$x\$ 5\% a\_b \& \#1"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("^^5c", r"\textasciicircum{}\textasciicircum{}5c"),
        ("[a]--b", "{[}a{]}-{}-b"),
        ("Éç e\u0301", r"\'{E}\c{c} \'{e}"),
        ("协", r"{[U+534F]}\allowbreak{}"),
        ("two\n\nlines", "two lines"),
        (swatch("#000000") + italic("p") + " < −1", r"\textit{p} $<$ $-$1"),
    ],
)
def test_text_is_escaped(text, source):
    assert latex(text) == source


def test_every_symbol_of_our_own_has_a_glyph():
    source = render_file("tables.tex", report("paper"), About()).decode("ascii")
    assert r"Avg $\div$ Content" in source
    assert "[U+" not in source


def test_every_table_carries_the_notice():
    source = render_file("tables.tex", report("two-styles"), About(notice="Pilot data")).decode("ascii")
    assert source.count(r"\textit{Note.} \textbf{Pilot data}") == source.count(r"\caption{") > 40


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("case", ["paper", "awkward names", "blank style", "empty"])
def test_the_tables_compile_and_fit_the_page(case, tmp_path):
    every_latin_letter = " ".join(map(chr, range(0x21, 0x180)))
    about = About(title=every_latin_letter, notice=NOTICE)
    (tmp_path / "tables.tex").write_bytes(render_file("tables.tex", report(case), about))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "tables.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=False)
    assert run.returncode == 0, run.stdout[-1000:]
    assert [line for line in run.stdout.splitlines() if "Overfull" in line or "too large" in line] == []
