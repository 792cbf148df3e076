import re

from bs4 import BeautifulSoup

from analysis.output.document import About
from analysis.output.files import file_names, render_file
from analysis.output.html import STYLESHEET
from analysis.output.sections import build_sections
from tests.analysis.output.reports import AWKWARD_NAMES, NOTICE, page, report, section


def test_each_section_starts_with_its_heading_and_the_notice():
    for part in build_sections(report("two-styles"), About(notice=NOTICE)):
        heading, notice, *_ = page(part).find_all(recursive=False)
        assert (heading.name, heading.text, notice.text) == ("h2", part.title, NOTICE)


def test_names_stay_text_and_nothing_is_inline():
    for part in build_sections(report("awkward names"), About()):
        assert page(part).select("script, style, [style]") == []
    names = {cell.text for cell in page(section(report("awkward names"), "summary")).select("tbody th")}
    assert set(AWKWARD_NAMES) - names == {"bell\x07\x1b[31m"}
    assert "bell [31m" in names


def test_every_chart_is_on_a_page_with_its_downloads():
    pages = [page(part) for part in build_sections(report("paper"), About())]
    links = {link["href"].removeprefix("/charts/") for html in pages for link in html.select("a[download]")}
    assert links == set(file_names(report("paper"))[5:])


def test_a_chart_has_a_text_alternative_and_the_size_of_its_file():
    about = About(notice=NOTICE)
    image = page(section(report("two-styles"), "behaviour", about)).img
    svg = render_file(image["src"].removeprefix("/charts/"), report("two-styles"), about).decode()
    size = re.search(r'width="([\d.]+)pt" height="([\d.]+)pt"', svg).groups()
    assert [round(float(points) * 4 / 3) for points in size] == [int(image["width"]), int(image["height"])]
    assert image["alt"] == "Histograms of decision time. Medians: Avg, 3.66 s; Simi, 3.68 s"


def test_the_report_file_needs_nothing_else():
    html = render_file("report.html", report("only trust"), About(title="<b>Pilot</b>")).decode()
    soup = BeautifulSoup(html, "html.parser")
    addresses = [tag.get("src") or tag["href"] for tag in soup.select("[src], [href]")]
    assert {re.match("data:|#|", address)[0] for address in addresses} == {"data:", "#"}
    assert (soup.title.text, soup.h1.text) == ("<b>Pilot</b>", "<b>Pilot</b>")
    assert STYLESHEET.read_text(encoding="utf-8") in html


def test_the_stylesheet_cannot_touch_the_page_around_a_report():
    css = re.sub(r"/\*.*?\*/|@media print \{", "", STYLESHEET.read_text(encoding="utf-8"), flags=re.DOTALL)
    rules = re.findall(r"([^{}]+)\{", re.sub(r"\([^()]*\)", "", css))
    assert {re.match(r"[.\w-]*?(?=[ .]|$)(?<=\w)", s.strip())[0] for r in rules for s in r.split(",")} == {
        ".report"
    }
