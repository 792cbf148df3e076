import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.styles import StyleSpec, check_style, split_template
from tests.recommender.explaining import template


def test_listing_styles_loads_nothing_heavy():
    code = "import sys, recommender.styles as s; s.style_kinds(); print('numpy' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_template_takes_braces_or_dollars_and_leaves_prices_alone():
    parts = split_template("{ this } $average, ${raters}x {item:Price range} $5 $$a {{b}}")

    assert parts == ["", "this", " ", "average", ", ", "raters", "x ", "item:Price range", " $5 $a {b}"]


@given(st.text())
def test_any_text_can_be_written_literally(text):
    assert split_template(text.replace("$", "$$").replace("{", "{{").replace("}", "}}")) == [text]


@given(st.text("{}$ this.:!", max_size=12))
def test_a_template_is_accepted_only_with_known_placeholders(text):
    with suppress(ValueError):
        check_style(template(text))
        assert set(split_template(text)[1::2]) <= {"this"}


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (StyleSpec("Tarot"), "no kind of style “Tarot”. The kinds are: Avg, Per"),
        (StyleSpec(" ", "Avg"), "a name of 1 to 40"),
        (StyleSpec("Avg", template="Hello"), "would ignore its template"),
        (template(" "), "The template is empty"),
        (template("x" * 2001), "2,001 characters, and the limit is 2,000"),
        (template("{cuisine}"), "unknown placeholder, “cuisine”.*item:COLUMN"),
        (template("{this.__class__}"), "unknown placeholder"),
        (template("{average:>999}"), "unknown placeholder"),
        (template("{average"), "unmatched “{”"),
        (template("$title"), "may not show the item's title"),
        (template("{item:Title}"), "may not show the item's title"),
        (StyleSpec("texts"), "has 0 rows"),
        (StyleSpec("texts", texts={"7": ""}), "The text for item “7” is empty"),
        (StyleSpec("texts", texts={"7": "a\0"}), "NUL"),
    ],
)
def test_says_what_is_wrong_with_a_style(spec, message):
    with pytest.raises(ValueError, match=message):
        check_style(spec)
