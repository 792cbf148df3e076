import numpy as np
import pytest

from analysis.multicriteria.segments import Segments, assess, find_segments
from analysis.numeric import UndefinedError


def test_separate_groups_are_found_and_noise_joins_the_nearest():
    random = np.random.default_rng(0)
    points = np.repeat(8 * np.eye(4)[:3], 60, axis=0) + random.normal(0, 0.5, (180, 4))
    points[0] = [30, 0, 0, 0]
    segments = find_segments(points, random)
    labels = segments.of(points).reshape(3, 60)
    assert segments.dense_groups == 3
    assert segments.noise_share > 0
    assert not set(labels[0]) & set(labels[1:].flat)
    assert [len(set(group)) for group in labels[1:]] == [1, 1]


def test_one_round_cloud_has_no_elbow():
    random = np.random.default_rng(0)
    points = random.normal(size=(300, 5))
    with pytest.raises(UndefinedError, match="one cloud"):
        assess(find_segments(points, random), points, random)


def test_quality_by_hand():
    points = np.repeat([[0.0, 1], [0, -1], [100, 1], [100, -1]], 5, axis=0)
    quality = assess(Segments(np.array([[0.0, 0], [100, 0]]), 2, 0.0), points, np.random.default_rng(0))
    assert quality.xie_beni == 1 / 100**2
    assert quality.silhouette == pytest.approx(1 - (10 / 9) / 100.01)
    assert quality.stability == 0  # Subsamples of 13 points are too small to divide.
