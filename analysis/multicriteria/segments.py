"""Segments by HDBSCAN, then k-means within each of its groups. Importing this imports scikit-learn."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from analysis.multicriteria.folds import sample
from analysis.multicriteria.results import SegmentQuality
from analysis.numeric import ROUNDING, Floats, Integers, UndefinedError

MAX_POINTS = 2000  # HDBSCAN and the silhouette take time in the square of this.
MIN_GROUP_SHARE = 0.1
MIN_GROUP = 10
MAX_PARTS = 5
MIN_BEND = 1.2
REFITS = 5


class Segments(NamedTuple):
    centres: Floats
    dense_groups: int
    noise_share: float

    def of(self, points: Floats) -> Integers:
        return _closest(points, self.centres)


def find_segments(points: Floats, random: np.random.Generator) -> Segments:
    """Noise joins the nearest dense group. Where there is none, k-means divides all the points."""
    points = points[sample(len(points), MAX_POINTS, random)]
    smallest = max(MIN_GROUP, round(MIN_GROUP_SHARE * len(points)))
    groups = np.full(len(points), -1)
    if len(points) >= 2 * smallest:
        groups = HDBSCAN(min_cluster_size=smallest, copy=True).fit_predict(points)
    dense, noise = int(groups.max()) + 1, groups < 0
    if dense:
        means = np.array([points[groups == group].mean(axis=0) for group in range(dense)])
        groups[noise] = _closest(points[noise], means)
    parts = [_divide(points[groups == group], smallest, random) for group in np.unique(groups)]
    return Segments(np.concatenate(parts), dense, float(noise.mean()))


def assess(segments: Segments, points: Floats, random: np.random.Generator) -> SegmentQuality:
    points = points[sample(len(points), MAX_POINTS, random)]
    labels = segments.of(points)
    if len(np.unique(labels)) < 2:
        raise UndefinedError("the answers form one cloud, with no separate groups")
    subsamples = (points[sample(len(points), len(points) * 2 // 3, random)] for _ in range(REFITS))
    agreements = [adjusted_rand_score(labels, find_segments(part, random).of(points)) for part in subsamples]
    scatter = np.square(points - segments.centres[labels]).sum(axis=1).mean()
    return SegmentQuality(
        dense_groups=segments.dense_groups,
        noise_share=segments.noise_share,
        segments=len(segments.centres),
        silhouette=float(silhouette_score(points, labels)),
        xie_beni=float(scatter / max(pdist(segments.centres, "sqeuclidean").min(), ROUNDING)),
        stability=float(np.mean(agreements)),
    )


def _divide(points: Floats, smallest: int, random: np.random.Generator) -> Floats:
    """The centres at the elbow: where one more cuts the scatter by a much smaller factor than the last."""
    whole: Floats = points.mean(axis=0, keepdims=True)
    distinct, repeats = np.unique(np.round(points, 9), axis=0, return_counts=True)
    most = min(MAX_PARTS, len(points) // smallest, len(distinct) - 1)
    if most < 2:
        return whole
    seed = int(random.integers(2**31))
    # The problem is small, and on a busy machine threads that wait for each other take many times longer.
    with threadpool_limits(1):
        fits = [
            KMeans(k, n_init=3, random_state=seed).fit(distinct, sample_weight=repeats)
            for k in range(2, most + 2)
        ]
    scatter = np.array([np.square(points - whole).sum(), *(fit.inertia_ for fit in fits)])
    # The floor keeps a perfect fit, of a few repeated points, from being infinitely better than the last.
    bends = np.diff(np.log(scatter + 0.01 * scatter[0]), n=2)
    return np.asarray(fits[bends.argmax()].cluster_centers_) if bends.max() >= np.log(MIN_BEND) else whole


def _closest(points: Floats, centres: Floats) -> Integers:
    return np.asarray(np.round(cdist(points, centres), 9).argmin(axis=1))
