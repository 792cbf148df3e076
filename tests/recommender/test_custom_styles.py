import re
import sys
from pathlib import Path

import numpy as np
import pytest

from recommender.datasets import DatasetError
from recommender.planning import Rated, check_support, recommend
from recommender.styles import PLACEHOLDERS, StyleSpec, installed_styles, style_kinds
from tests.recommender.data import HAPPY, planted_model, ratings_of
from tests.recommender.explaining import ENGLISH, FRENCH, crowd, explain, template

ITEMS = [
    {"item": "x", "title": "Thaw", "Genres": "Jazz|Soul", "note": "{average} $this"},
    {"item": "a", "title": "Frost", "Genres": "Jazz|Soul", "note": ""},
    {"item": "b", "title": "Dew", "Genres": "Pop", "note": ""},
    {"item": "c", "title": "Mist", "Genres": "Pop", "note": ""},
]
OWN = {"a": 5, "b": 4, "c": 1}
RATINGS = crowd(10, 1) + ratings_of(**{name: {"a": 10, "b": 8, "c": 1, "x": 8} for name in "pqr"})


def test_every_placeholder_is_filled_from_the_evidence():
    names = [name.replace("COLUMN", "genres") for name in PLACEHOLDERS]
    everything = template("/".join(f"{{{name}}}" for name in names))

    sentence, evidence, fallback = explain(everything, "x", RATINGS, ITEMS, OWN, FRENCH)

    assert sentence == "Cette chanson/il pleut/7,0/5/80/8/10/8,0/3/6,6/Frost/Frost/Jazz, Soul"
    assert (list(evidence), evidence["average"], fallback) == (names[1:], 7, None)


def test_a_value_is_never_read_as_a_template():
    assert (
        explain(template("See {item:note}. $this!"), "x", items=ITEMS)[0] == "See {average} $this. This film!"
    )


def test_a_template_flags_thin_evidence_and_declines_without_any():
    assert explain(template("{average}"), "x", crowd(4, 4, 5))[::2] == ("4.3", "few_ratings")
    assert explain(template("{average}"), "x", crowd(4, 4)) is None
    assert explain(template("{item:note}"), "a", items=ITEMS) is None


def test_a_template_claims_no_liking_or_shared_taste_that_is_not_there():
    opposite = {"a": 1, "b": 1, "c": 5}

    assert explain(template("{similar_title}"), "x", RATINGS, ITEMS, opposite)[::2] == (
        "Frost",
        "similar_to_unliked",
    )
    assert explain(template("{liked_title}"), "x", RATINGS, ITEMS, opposite) is None
    assert explain(template("{neighbours_average}"), "x", RATINGS, ITEMS, opposite) is None


def test_a_researchers_sentence_never_shows_the_title():
    texts = StyleSpec("texts", texts={"x": "See THAW!", "a": " Cold. "})

    assert [explain(texts, item, items=ITEMS) for item in "xab"] == [None, ("Cold.", {}, None), None]
    assert explain(template("A thaw is coming."), "x", items=ITEMS) is None


def shown_to(rating, spec):
    history = [Rated(f"d{n}", rating, HAPPY) for n in range(12)]
    return recommend(planted_model(), history, HAPPY, [spec], ENGLISH, np.random.default_rng(0))[0]


def test_someone_who_liked_nothing_is_told_no_reason_and_can_go_on():
    spec = template("Because you liked {liked_title}.")
    check_support(planted_model(), [spec], 12)

    shown = shown_to(1, spec)

    assert (shown.sentence, shown.fallbacks) == ("We recommend this film.", ["paired_by_style", "no_reason"])


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A package that holds the manual's example, and a style that fails for people who rate low."""
    manual = Path(__file__).parents[2].joinpath("docs", "explanations.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(def divisive.*?)```", manual, re.DOTALL)[1]
    fragile = "def fragile(evidence):\n    return f'{1 / (max(evidence.history.values()) - 1)}'\n"
    (tmp_path / "lab_styles.py").write_text(example + fragile, encoding="utf-8")
    metadata = tmp_path / "lab_styles-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: lab-styles\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(
        "[recwhy.styles]\nDivisive = lab_styles:divisive\nFragile = lab_styles:fragile\n"
        "Gone = lab_styles:gone\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    installed_styles.cache_clear()
    yield
    installed_styles.cache_clear()
    sys.modules.pop("lab_styles", None)


def test_a_style_from_another_package_flows_through(installed):
    spec = StyleSpec("Split", "Divisive")
    assert style_kinds()["Divisive"] == "Installed from lab_styles"
    assert "lab_styles" not in sys.modules
    check_support(planted_model(), [spec], 3)

    shown = shown_to(4, spec)

    ratings = planted_model().dataset.ratings.query("item == @shown.item")["rating"]
    share = int(100 * (ratings >= 4).mean() + 0.5)
    assert shown.sentence == f"Opinions differ: {share}% of 80 people liked this film."
    assert (shown.style, shown.evidence["liked_percent"]) == ("Split", share)


def test_a_broken_package_is_refused_with_its_error(installed):
    with pytest.raises(DatasetError, match=r"The Gone style .* raised AttributeError: .*gone"):
        check_support(planted_model(), [StyleSpec("Gone")], 12)


def test_a_package_that_fails_later_is_logged_once_and_stops_nobody(installed, caplog):
    check_support(planted_model(), [StyleSpec("Fragile")], 12)

    assert shown_to(1, StyleSpec("Fragile")).fallbacks == ["paired_by_style", "no_reason"]
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
