"""The evaluation's charts, drawn with the parts of the study reports."""

from itertools import pairwise

from analysis.output.charts import parts
from analysis.output.charts.drawing import MARGIN, SMALL, WIDTH, Box, Dot, Drawing, Label, Line, text_width
from analysis.output.formats import listed
from analysis.output.palette import INK, LINE, MUTED, WHITE, style_colours
from questionnaire.study.evaluation_report.metrics import defined, written
from recommender.evaluation.results import Evaluation

# For each chart of one metric: the metric, the title and the axis.
COMPARISONS = {
    "error": ("rmse", "Error of predicted ratings", "RMSE; lower is better"),
    "ranking": ("ndcg", "Liked items near the top of a list", "nDCG; higher is better"),
    "item-coverage": ("item_coverage", "Items with an informed prediction", "Share of the catalogue"),
    "catalogue-coverage": ("catalogue_coverage", "Items that reach a list", "Share of the catalogue"),
    "entropy": ("entropy", "How evenly items are recommended", "Shannon entropy, in bits"),
    "diversity": ("intra_list_diversity", "Variety within a list", "Intra-list diversity, from 0 to 1"),
}
TRADEOFFS = {"tradeoff-items": "items", "tradeoff-users": "users"}
_PLOT_HEIGHT = 110.0


def chart(name: str, evaluation: Evaluation) -> Drawing | None:
    if name in COMPARISONS:
        return _comparison(evaluation, *COMPARISONS[name])
    return _tradeoff(evaluation, TRADEOFFS[name]) if name in TRADEOFFS else None


def _comparison(evaluation: Evaluation, metric: str, title: str, axis: str) -> Drawing | None:
    means = defined(evaluation, metric)
    if not means:
        return None
    texts = {name: written(metric, mean) for name, mean in means.items()}
    folds = {
        name: [value for fold in evaluation.by_fold[name] if (value := fold[metric]) is not None]
        for name in means
    }
    is_error = metric == "rmse"
    caption = "A large dot is the mean, and a small one is a fold." * (evaluation.basis.folds > 1)
    drawing = Drawing(
        title,
        f"{caption}{' The upright line is the error of always predicting the mean.' * is_error}".strip(),
        f"Dot plot. {axis}: {listed(f'{name} {text}' for name, text in texts.items())}.",
    )
    values = [evaluation.mean_rmse if is_error else 0, *(value for each in folds.values() for value in each)]
    low, high = _padded(values) if is_error else (0, max(values) or 1)
    right = WIDTH - MARGIN - max(map(text_width, texts.values())) - 12
    x = parts.scale(low, high, parts.name_column(means) + 4, right)
    top, colours = drawing.bottom, style_colours(means)
    for name, y in parts.style_rows(drawing, list(means), 17).items():
        drawing.add(
            Line((x(min(folds[name])), y), (x(max(folds[name])), y), colours[name]),
            *(Dot(x(value), y, colours[name], WHITE, 1.4) for value in folds[name]),
            Dot(x(means[name]), y, colours[name], colours[name], 3),
            Label(WIDTH - MARGIN, y, texts[name], "right"),
        )
    if is_error:
        parts.draw_rule(drawing, x(evaluation.mean_rmse), top, INK)
    ticks = _percent_ticks(low, high) if metric.endswith("coverage") else parts.even_ticks(low, high)
    parts.draw_axis(drawing, x, ticks[:: 1 + (len(ticks) > 4)], top, axis)
    return drawing


def _tradeoff(evaluation: Evaluation, side: str) -> Drawing | None:
    curves = evaluation.tradeoffs[side]
    points = [point for curve in curves.values() for point in curve]
    if len({point.coverage for point in points}) < 2:
        return None
    drawing = Drawing(
        f"Error if little-known {side} are left out",
        f"From right to left, {side} need ever more training ratings before a rating is predicted.",
        f"Line chart of each recommender’s RMSE against the share of ratings predicted, as {side} with few "
        "ratings are left out. The table after it has the figures.",
    )
    drawing.add(Label(MARGIN, drawing.next_row(10), "RMSE", "left", MUTED, SMALL))
    low, high = _padded([point.rmse for point in points])
    ticks = parts.even_ticks(low, high)
    left = MARGIN + max(text_width(text, SMALL) for _, text in ticks) + 5
    x, top = parts.scale(0, 1, left, WIDTH - MARGIN - 10), drawing.bottom
    drawing.next_row(_PLOT_HEIGHT)
    y = parts.scale(low, high, drawing.bottom, top)
    for value, text in ticks:
        drawing.add(
            Box(x(0), x(1), y(value), 0.5, LINE), Label(left - 4, y(value), text, "right", MUTED, SMALL)
        )
    colours = style_colours(curves)
    for name, curve in curves.items():
        places = [(x(point.coverage), y(point.rmse)) for point in curve]
        drawing.add(*(Line(*ends, colours[name], 1.1) for ends in pairwise(places)))
        drawing.add(*(Dot(*place, colours[name], colours[name], 1.5) for place in places))
    parts.draw_axis(drawing, x, _percent_ticks(0, 1), top, "Share of held-out ratings that are predicted")
    _draw_legend(drawing, {name: colours[name] for name in curves})
    return drawing


def _draw_legend(drawing: Drawing, colours: dict[str, str]) -> None:
    left, y = WIDTH, 0.0
    for name, text in parts.short_names(list(colours), 100).items():
        width = 16 + text_width(text, SMALL)
        if left + width > WIDTH:
            left, y = MARGIN, drawing.next_row(12)
        drawing.add(
            Dot(left + 2.5, y, colours[name], colours[name]), Label(left + 8, y, text, "left", size=SMALL)
        )
        left += width


def _padded(values: list[float]) -> tuple[float, float]:
    margin = max(0.06 * (max(values) - min(values)), 0.001)
    return min(values) - margin, max(values) + margin


def _percent_ticks(low: float, high: float) -> parts.Ticks:
    return [(value / 100, f"{text}%") for value, text in parts.even_ticks(100 * low, 100 * high)]
