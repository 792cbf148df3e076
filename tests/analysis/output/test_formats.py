import pytest

from analysis.output import formats
from analysis.output.markup import plain


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.18, "−0.18"),
        (-0.004, "0.00"),
        (-0.0, "0.00"),
        (2.675, "2.68"),
        (-0.125, "−0.13"),
        (1234.5, "1,234.50"),
        (3e40, "3.00e+40"),
        (None, "—"),
    ],
)
def test_numbers_have_a_real_minus_sign_and_zero_has_none(value, text):
    assert formats.number(value) == text


def test_a_bounded_statistic_loses_only_its_leading_zero():
    assert [formats.bounded(value) for value in (0.45, -0.17, -0.001, 0.999)] == [
        ".45",
        "−.17",
        ".00",
        "1.00",
    ]


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0.0, "p < .001"),
        (0.00099, "p < .001"),
        (0.001, "p = .001"),
        (0.0496, "p < .050"),
        (0.05, "p = .050"),
        (1.0, "p > .999"),
    ],
)
def test_rounding_never_moves_p_across_a_threshold(p, text):
    assert plain(formats.p_clause(p)) == text


def test_degrees_of_freedom_keep_decimals_only_when_corrected():
    assert [formats.degrees(df) for df in (5, 4.1216, 1460.5)] == ["5", "4.12", "1460.50"]


def test_only_never_and_always_are_0_and_100_percent():
    assert [*map(formats.percent, (0, 0.001, 0.5, 0.999, 1))] == ["0%", "< 1%", "50%", "> 99%", "100%"]
