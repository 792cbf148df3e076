"""One study in which every text that somebody chose is markup, a formula and a command at once."""

import base64
import csv
import io
from urllib.parse import urlencode
from xml.etree import ElementTree

import openpyxl
import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from questionnaire import background
from questionnaire.models import Job, Participant, Report
from questionnaire.study.exports.files import FILES
from questionnaire.study.jobs import run_job
from tests.questionnaire.security.world import EVALUATION
from tests.recommender.data import planted
from tests.support.studies import add_finishers, make_study, signed_in, visit

pytestmark = pytest.mark.django_db

TEXT = "=1\"'><xss>\\input$^$"
STUDY = "/dashboard/studies/films/"


def upload_data(ann):
    data = planted()
    items = data.items.assign(title=TEXT + data.items["item"], genres=TEXT, **{TEXT: TEXT})
    ratings = data.ratings.replace({"mood": {data.ratings["mood"][0]: TEXT}})
    files = {
        name: SimpleUploadedFile(f"<xss>{name}.csv", table.to_csv(index=False).encode())
        for name, table in {"ratings": ratings, "items": items}.items()
    }
    preview = ann.post("/dashboard/datasets/uploads/new/", files, follow=True)
    choices = {role: role for role in ("user", "item", "rating")} | {"context": "mood", "name": "mine"}
    ann.post(preview.redirect_chain[-1][0], choices | {"noun": TEXT, "credit": TEXT, "store": ""})
    return preview.text


def take_part():
    visitor = visit(f"/s/films/?{urlencode({'PROLIFIC_PID': TEXT})}")
    pages = [visitor.page]
    while visitor.page.step != "done":
        pages.append(visitor.send(remarks=TEXT))
    # Only one of the two styles holds the text, and either may come first.
    return {page.step: page.html for page in sorted(pages, key=lambda page: TEXT in page.text)}


def crawl(client, start):
    pages, waiting = {}, [start]
    while waiting:
        url = waiting.pop()
        if url not in pages and url.startswith("/dashboard/") and url.endswith("/"):
            response = client.get(url)
            assert response.status_code in (200, 302), url
            pages[url] = response.text
            waiting += [
                link["href"] for link in BeautifulSoup(response.text, "html.parser").select("a[href]")
            ]
    return pages


def test_text_stays_text_in_pages_charts_latex_and_spreadsheets(monkeypatch, no_patience):
    monkeypatch.setattr(background, "run_job", run_job)
    ann = signed_in("ann")
    preview = upload_data(ann)
    markdown = f"{TEXT} [link](javascript:alert(1))"
    study = make_study(
        owner=ann.user,
        dataset="mine",
        title=TEXT,
        ratings_asked=3,
        factors=[],
        styles=[{"name": TEXT, "kind": "template", "template": f"{TEXT} {{item:genres}}"}, {"name": "Avg"}],
        demographics=[{"name": "group", "prompt": TEXT, "choices": [TEXT, "Other"]}],
        questions=[{"name": "remarks", "prompt": TEXT}],
        **dict.fromkeys(["consent", "instructions", "debrief"], markdown),
    )
    own_pages = take_part()
    add_finishers(study, 4)
    person = f"{STUDY}real/participants/{Participant.objects.get(panel_id=TEXT).pk}/"
    ann.post(f"{STUDY}real/participants/{Participant.objects.last().pk}/", {"reason": TEXT})
    ann.post(f"{STUDY}team/", {"invitee": TEXT, "role": 1})
    ann.post(f"{STUDY}design/check/")
    ann.post("/dashboard/datasets/mine/evaluation/", EVALUATION)
    assert set(Job.objects.values_list("error", flat=True)) == {""}

    pages = crawl(ann, "/dashboard/") | own_pages | {"preview": preview}
    files = f"{STUDY}real/reports/{Report.objects.get(cohort=study.enrolling).pk}/files/"
    pages["report"] = ann.get(f"{files}report.html").text
    soups = {name: BeautifulSoup(html, "html.parser") for name, html in pages.items()}
    assert [name for name, soup in soups.items() if soup.select('xss, [href^="javascript"]')] == []
    showing = [
        "consent",
        "demographics",
        "rate",
        "explanation",
        "details",
        "survey",
        "done",
        "preview",
        "report",
    ]
    showing += [person, f"{STUDY}team/", f"{STUDY}real/results/", "/dashboard/datasets/mine/"]
    assert [name for name in showing if TEXT not in soups[name].main.get_text()] == []

    charts = [image["src"].partition(",")[2] for image in soups["report"].select("img")]
    drawings = [ElementTree.fromstring(base64.b64decode(chart)) for chart in charts]
    assert [node.tag for drawing in drawings for node in drawing.iter() if "xss" in node.tag] == []
    # A long label is broken over several lines.
    assert TEXT in "".join(text.strip() for drawing in drawings for text in drawing.itertext())

    latex = ann.get(f"{files}tables.tex").text
    code = "".join(line for line in latex.splitlines() if not line.startswith("%"))
    assert (r"\input" in code, r"\textbackslash{}input\$\textasciicircum{}\$" in code) == (False, True)

    exports = {
        name: ann.get(f"{STUDY}real/exports/{name}").getvalue() for name in FILES if ".zip" not in name
    }
    workbook = openpyxl.load_workbook(io.BytesIO(exports.pop("study.xlsx")))
    cells = [cell for sheet in workbook for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if "xss" in str(cell.value)} == {"s"}
    for name, content in exports.items():
        cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
        assert (name, [cell for cell in cells if cell.startswith("=")]) == (name, [])
        assert any(TEXT in cell for cell in cells), name
