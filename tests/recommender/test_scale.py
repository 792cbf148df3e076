import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.scale import Scale, scale_of


@pytest.mark.parametrize(
    ("used", "ends", "participant"),
    [
        ([1, 5], (1, 5), [1, 4, 5]),
        ([2, 4.5], (1, 5), [1, 4, 5]),
        ([0.5, 5], (0.5, 5), [1, 4, 5]),
        ([0, 5], (0, 5), [1, 4, 5]),
        ([1, 4], (1, 4), [1, 3.25, 4]),
        ([1, 7], (1, 7), [1, 5.5, 7]),
        ([2, 9], (1, 10), [1, 7.75, 10]),
        ([12, 97], (0, 100), [0, 75, 100]),
        ([-9.95, 9.9], (-10, 10), [-10, 5, 10]),
        ([-8, 10], (-10, 10), [-10, 5, 10]),
        ([-1, 3], (-1, 3), [-1, 2, 3]),
        ([0, 1], (0, 1), [0, 0.75, 1]),
        ([1, 1], (0, 1), [0, 0.75, 1]),
        ([0, 2], (0, 2), [0, 1.5, 2]),
    ],
)
def test_a_participants_points_lie_on_the_datas_own_scale(used, ends, participant):
    scale = scale_of(np.array(used * 50, dtype=float))

    assert scale == Scale(*ends)
    assert scale.from_five(np.array([1.0, 4, 5])).tolist() == participant


def test_a_few_middling_ratings_are_taken_as_out_of_five():
    assert scale_of(np.array([2.0, 3, 4])) == Scale(1, 5)


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=60), st.floats(1, 5))
def test_a_scale_holds_its_ratings_and_maps_back(values, rating):
    scale = scale_of(np.array(values))

    assert scale.lowest <= min(values) <= max(values) <= scale.highest
    assert scale.to_five(scale.from_five(rating)) == pytest.approx(rating)
