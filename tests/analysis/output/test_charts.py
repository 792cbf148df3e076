import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from analysis.output.charts.catalogue import chart, chart_names
from analysis.output.charts.drawing import WIDTH, Box, Dot, Label, text_width
from analysis.output.document import About
from analysis.output.files import render_file
from analysis.output.palette import DIVERGING, MUTED, style_colours
from tests.analysis.output.reports import CASES, NOTICE, report
from tests.analysis.response_tables import report_of, table_of

SVG = "{http://www.w3.org/2000/svg}"


def shapes(name, report, kind):
    return [shape for shape in chart(name, report, About()).shapes if isinstance(shape, kind)]


def test_a_style_keeps_its_colour_whatever_else_is_in_the_report():
    assert style_colours(["Simi"]) == {"Simi": "#d55e00"}
    assert style_colours(["Avg", "Mine", "Simi"])["Simi"] == "#d55e00"
    assert style_colours(["Avg", "Mine", "Simi"])["Mine"] == style_colours(["Mine"])["Mine"]


def test_no_two_styles_share_a_colour():
    assert len(set(style_colours(["Avg", "avg", *map(str, range(40))]).values())) == 42


def test_likert_bars_are_to_scale_and_centred_on_medium():
    boxes = shapes("distribution-trust", report_of(table_of(trust=[[1], [3], [3], [5], [5], [5]])), Box)
    poor, medium, good = (box for box in boxes if box.colour in DIVERGING and box.height > 6)
    (zero,) = (box for box in boxes if box.colour == MUTED)
    assert [(box.right - box.left) / (poor.right - poor.left) for box in (medium, good)] == pytest.approx(
        [2, 3]
    )
    assert medium.left + medium.right == pytest.approx(zero.left + zero.right)


def test_only_significant_contrasts_are_filled():
    dots = shapes("contrasts-difference", report("paper"), Dot)
    estimates = [dot for dot in dots if dot.colour not in style_colours(report("paper").styles).values()]
    assert [dot.fill == dot.colour for dot in estimates] == [index == 3 for index in range(15)]  # Avg − Simi


def test_absolute_differences_fold_the_two_signs_together():
    ratings = report_of(table_of(rating_explained=[[1], [5], [3], [5]], rating_detailed=[[3]] * 4))
    labels = shapes("distribution-absolute-difference", ratings, Label)
    assert [label.text for label in labels[2:6]] == ["A", "25", "75", "1.50"]


def test_a_chart_with_nothing_to_show_is_not_offered():
    assert chart_names(report("only trust")) == [
        "distribution-trust",
        "contrasts-trust",
        "fuzzy-memberships",
        "fuzzy-mean-grades",
    ]
    assert "contrasts-trust" not in chart_names(report("constant"))


@pytest.mark.parametrize("case", [case for case in CASES if case != "empty"])
def test_every_label_is_inside_its_chart(case):
    for name in chart_names(report(case)):
        drawing = chart(name, report(case), About(notice=NOTICE * 3))
        for label in (shape for shape in drawing.shapes if isinstance(shape, Label)):
            width = text_width(label.text, label.size)
            left = label.x - width * {"left": 0, "center": 0.5, "right": 1}[label.align]
            assert 0 <= left <= WIDTH - width, (name, label)
            assert drawing.top < label.y < drawing.bottom, (name, label)


def test_an_svg_keeps_names_as_text_and_has_no_inline_style():
    svg = ElementTree.fromstring(
        render_file("contrasts-trust.svg", report("awkward names"), About(notice=NOTICE))
    )
    texts = {element.text for element in svg.iter(f"{SVG}text")}
    assert {NOTICE, "$x$ 5% a_b & c", r"\input{nothing}", "Élodie Čapek", "协同", "🎬 film"} <= texts
    assert len({text for text in texts if text.startswith("A name")}) == 2
    assert [
        e.tag for e in svg.iter() if "style" in e.attrib or e.tag in (f"{SVG}style", f"{SVG}script")
    ] == []


def test_a_pdf_is_one_column_wide_and_embeds_truetype():
    pdf = render_file("distribution-trust.pdf", report("only trust"), About())
    assert re.search(rb"/MediaBox \[ 0 0 (\d+) ", pdf)[1] == b"252"
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_pdf_keeps_names_as_text():
    pdf = render_file("contrasts-trust.pdf", report("awkward names"), About(notice=NOTICE))
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    for expected in (NOTICE, "$x$ 5% a_b & c", r"\input{nothing}", "Élodie Čapek", "[U+1F3AC] film"):
        assert expected in text
