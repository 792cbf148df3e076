import hashlib
import tomllib
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import pytest
from django.conf import settings

from questionnaire.study.protocol.files import ProtocolError, checked_protocol, read_protocol, sha256, to_toml
from questionnaire.study.protocol.schema import Icon
from questionnaire.study.protocol.wording import situation_in_words
from recommender.settings import Settings
from tests.support.studies import protocol_fields

CHECK = {
    "name": "c",
    "prompt": "Pick B",
    "choices": ["A", "B"],
    "expected": "B",
    "page": "rate",
    "position": 2,
}
EVERYTHING = {
    "styles": [
        {"name": "None"},
        {"name": "Crowd", "kind": "template", "template": '{raters} said "yes"'},
        {"name": "Mine", "kind": "texts", "texts": {"007": "Line one\nline two", "a.b": "é"}},
    ],
    "questions": [{"name": "why", "prompt": "Why?", "optional": True}],
    "checks": [CHECK],
    "exclusion": {"failed_checks": 1, "faster_than_minutes": 2.5, "straight_lining": True},
    "consent": 'Ends with "quotes"\\\n\n"""',
}


@pytest.mark.parametrize("changes", [{}, {"language": "fr"}, EVERYTHING])
def test_a_protocol_survives_its_file_byte_for_byte(changes):
    protocol = checked_protocol(protocol_fields(**changes))
    toml = to_toml(protocol)
    assert read_protocol(toml.encode()) == protocol
    assert sha256(to_toml(read_protocol(toml.encode()))) == hashlib.sha256(toml.encode()).hexdigest()


def test_a_file_spells_out_every_setting_of_the_recommender():
    written = tomllib.loads(to_toml(checked_protocol(protocol_fields(recommender={"clusters": 3}))))
    assert written["recommender"] == asdict(Settings(clusters=3))


def test_a_file_saved_on_windows_gives_the_same_protocol():
    protocol = checked_protocol(protocol_fields())
    assert read_protocol(to_toml(protocol).replace("\n", "\r\n").encode("utf-8-sig")) == protocol


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ratings_asked": "twelve"}, "ratings_asked: Expected a whole number, got text."),
        ({"ratings_asked": 61}, "ratings_asked: Expected a whole number at most 60."),
        ({"ratings_asked": 4}, "ratings_asked: Covering every condition of weather takes 5."),
        ({"order": "mixed"}, "order: It cannot be 'mixed'."),
        ({"title": ""}, "title: It cannot be empty."),
        ({"title": "a\0b"}, "title: It holds a NUL character."),
        ({"rating_asked": 5}, "rating_asked: There is no such field."),
        ({"recommender": {"cluster": 3}}, "recommender.cluster: There is no such field."),
        ({"recommender": {"clusters": 0}}, "recommender: The setting clusters must be at least 1."),
        ({"styles": [{"name": "Avg", "templet": "x"}]}, "styles[1].templet: There is no such field."),
        ({"styles": [{"name": "Avg"}, {"kind": "Per"}]}, "styles[2]: It needs the field name."),
        ({"styles": [{"name": "Avg"}, {"name": "avg", "kind": "Per"}]}, "styles: “avg” is there 2 times."),
        (
            {"styles": [{"name": "T", "kind": "template", "template": "{this.__class__}"}]},
            "styles[1]: The template has an unknown",
        ),
        (
            {"trials_per_style": 10, "styles": [{"name": f"s{n}", "kind": "Avg"} for n in range(7)]},
            "trials_per_style: That makes 70",
        ),
        (
            {"factors": [], "situation": "real"},
            "situation: Asking for the real situation takes at least one factor.",
        ),
        ({"aims": []}, "aims: They must be efficiency, effectiveness"),
        (
            {"rating": {"name": "rating", "prompt": "?", "scale": ["a", "b"]}},
            "rating.scale: It needs five labels, and has 2.",
        ),
        ({"questions": [{"name": "My Q", "prompt": "?"}]}, "questions[1].name: Use a to z, digits and _"),
        (
            {"questions": [{"name": "seconds", "prompt": "?"}]},
            "questions[1].name: The exports use “seconds” already.",
        ),
        (
            {"questions": [{"name": "age", "prompt": "?"}]},
            "the names of demographics, questions and checks: “age”",
        ),
        (
            {"demographics": [{"name": "a", "prompt": "?", "choices": ["x"], "screens_out": ["y"]}]},
            "demographics[1].screens_out: “y” is not",
        ),
        ({"checks": [CHECK | {"expected": "C"}]}, "checks[1].expected: “C” is not one of the answers."),
        ({"checks": [CHECK | {"position": 13}]}, "checks[1].position: The number of rate pages is 12."),
        (
            {"exclusion": {"failed_checks": 1}},
            "exclusion.failed_checks: The number of attention checks is only 0.",
        ),
        ({"weights": {"trust": 0}}, "weights: At least one aim needs a weight above 0."),
    ],
)
def test_an_error_names_its_field(changes, message):
    with pytest.raises(ProtocolError) as raised:
        checked_protocol(protocol_fields(**changes))
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'title = "a"\norder = paired', r"not valid TOML.*line 2"),
        ('title = "é"'.encode("utf-16"), "saved as UTF-8"),
        (b"a = " + b"[" * 100_000, "not valid TOML"),
        (b" " * 20_000_001, "larger than the limit of 20 MB"),
        (b"", "The protocol: It needs the field title"),
    ],
    ids=["syntax", "encoding", "nesting", "size", "empty"],
)
def test_a_bad_file_is_refused_with_the_cause(content, message):
    with pytest.raises(ProtocolError, match=message):
        read_protocol(content)


@pytest.mark.parametrize(
    ("language", "factors", "words"),
    [
        ("en", slice(4), "you are ill, in a good mood and at home, and it is raining"),
        ("en", slice(2, 4), "you are at home and it is raining"),
        ("en", slice(1, 2), "you are in a good mood"),
        ("en", slice(0), ""),
        ("fr", slice(4), "vous êtes malade, de bonne humeur et chez vous, et la pluie tombe"),
    ],
)
def test_a_situation_reads_as_one_clause(language, factors, words):
    protocol = checked_protocol(
        protocol_fields(language, factors=protocol_fields(language)["factors"][factors])
    )
    situation = {"physical": "Ill", "mood": "Positive", "location": "Home", "weather": "Rainy"}
    assert situation_in_words(protocol, situation) == words


def test_every_icon_that_a_protocol_may_name_is_drawn():
    assert {
        path.stem for path in Path(settings.ASSETS, "templates", "participant", "icons").iterdir()
    } == set(get_args(Icon))
