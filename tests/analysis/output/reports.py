"""Reports, and ways to read them, for the tests of the outputs."""

from functools import cache

from bs4 import BeautifulSoup

from analysis.output.document import About, Findings, Table, flatten
from analysis.output.html import section_html
from analysis.output.markup import plain
from analysis.output.sections import build_sections
from tests.analysis.response_tables import random_table, reference_table, report_of

NOTICE = "Simulated: 100% <made up>"
AWKWARD_NAMES = [
    "<script>alert(1)</script>",
    "$x$ 5% a_b & c",
    r"\input{nothing}",
    "Élodie Čapek",
    "协同",
    "🎬 film",
    "[x] *y* -- ~^",
    "bell\x07\x1b[31m",
    "W" * 60,
    "A name that goes on and on and on and on and on and on, first",
    "A name that goes on and on and on and on and on and on, second",
    "Avg",
]


@cache
def report(case):
    paper = reference_table("paper")
    awkward = random_table(1, participants=8, styles=12)[
        ["participant", "style", "seconds", "trust", "efficiency"]
    ]
    tables = {
        "paper": paper,
        "awkward names": awkward.assign(style=[AWKWARD_NAMES[ord(c) - ord("A")] for c in awkward["style"]]),
        "one participant": paper[paper["participant"] == "p001"],
        "one style": paper[paper["style"] == "Avg"],
        "constant": paper.assign(**dict.fromkeys(paper.columns[2:], "3")),
        "only trust": paper[["participant", "style", "trust"]],
        "blank columns": paper.assign(seconds="", trust=""),
        "blank style": paper.assign(
            **{c: paper[c].mask(paper["style"] == "Per", "") for c in paper.columns[2:]}
        ),
        "empty": paper[:0],
    }
    return report_of(tables[case] if case in tables else reference_table(case))


CASES = [
    "paper",
    "dropouts",
    "two-styles",
    "awkward names",
    "one participant",
    "one style",
    "constant",
    "only trust",
    "blank columns",
    "blank style",
    "empty",
]


def section(report, key, about=None):
    return next(section for section in build_sections(report, about or About()) if section.key == key)


def table(report, key, caption):
    """The one table in a section whose caption holds these words."""
    blocks = flatten(section(report, key).blocks)
    (found,) = (block for block in blocks if isinstance(block, Table) and caption in plain(block.caption))
    return found


def cells(table):
    return [[plain(cell) for cell in row] for row in table.rows]


def findings(report):
    (block,) = (block for block in section(report, "summary").blocks if isinstance(block, Findings))
    return {topic: plain(text) for topic, text in block.items}


def page(section):
    return BeautifulSoup(
        section_html(section, lambda name, suffix: f"/charts/{name}.{suffix}"), "html.parser"
    )
