"""Which charts a report has, and what their files are called."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from analysis.output.charts.contrasts import contrast_chart
from analysis.output.charts.correlations import correlation_chart
from analysis.output.charts.distributions import difference_chart, likert_chart, time_chart
from analysis.output.charts.drawing import WIDTH, Drawing, with_notice
from analysis.output.charts.drivers import sets_chart, tree_chart
from analysis.output.charts.fuzzy import mean_grade_chart, membership_chart
from analysis.output.document import About, Figure
from analysis.output.wording import measures
from analysis.results import Report

_PIXELS_PER_POINT = 4 / 3


def chart_names(report: Report) -> list[str]:
    """Those that can be drawn."""
    return [name for name, draw in _charts(report).items() if draw()]


def chart(name: str, report: Report, about: About) -> Drawing | None:
    draw = _charts(report).get(name)
    drawing = draw() if draw else None
    return with_notice(drawing, about.notice) if drawing else None


def figures(report: Report, about: About, *names: str) -> list[Figure]:
    """A figure for each of these charts that can be drawn."""
    return [figure_of(name, drawing) for name in names if (drawing := chart(name, report, about))]


def figure_of(name: str, drawing: Drawing) -> Figure:
    width, height = (round(points * _PIXELS_PER_POINT) for points in (WIDTH, drawing.height))
    return Figure(name, drawing.caption, drawing.alt, width, height)


def distribution_name(key: str) -> str:
    return f"distribution-{key.replace('_', '-')}"


def contrasts_name(key: str) -> str:
    return f"contrasts-{key.replace('_', '-')}"


def correlations_name(index: int, style: str) -> str:
    """Safe in a path and in a URL, whatever the style is called. The number keeps the names apart."""
    letters = unicodedata.normalize("NFKD", style).encode("ascii", "ignore").decode().lower()
    return "-".join(["correlations", str(index + 1), *re.findall("[a-z0-9]+", letters[:30])])


def _charts(report: Report) -> dict[str, Callable[[], Drawing | None]]:
    return {
        distribution_name("seconds"): partial(time_chart, report),
        **{
            distribution_name(key): partial(difference_chart, report, key)
            for key in ("difference", "absolute_difference")
        },
        **{distribution_name(aim): partial(likert_chart, report, aim) for aim in report.aims},
        **{contrasts_name(key): partial(contrast_chart, report, key) for key in measures(report)},
        **{
            correlations_name(index, style): partial(correlation_chart, report, style)
            for index, style in enumerate(report.styles)
        },
        "fuzzy-memberships": partial(membership_chart, report),
        "fuzzy-mean-grades": partial(mean_grade_chart, report),
        "drivers-tree": partial(tree_chart, report),
        "drivers-memberships": partial(sets_chart, report),
    }
