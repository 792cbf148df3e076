"""An evaluation as a document, from which both the command's text and the dashboard's page are made."""

import msgspec

from analysis.output.charts.catalogue import figure_of
from analysis.output.document import Block, Folded, Group, Heading, Section, Table
from analysis.output.formats import counted, number, percent
from analysis.output.markup import swatch
from analysis.output.palette import style_colours
from analysis.output.text import blocks_text
from analysis.output.wording import reasons_note, sentences
from questionnaire.study.evaluation_report.charts import TRADEOFFS, chart
from questionnaire.study.evaluation_report.findings import opening
from questionnaire.study.evaluation_report.metrics import title, written
from recommender.evaluation.results import Evaluation


def evaluation_section(evaluation: Evaluation) -> Section:
    basis, options = evaluation.basis, evaluation.options
    blocks: list[Block] = [
        *opening(evaluation),
        Heading("Accuracy"),
        _table(
            evaluation,
            "Predicted ratings, and lists",
            ["rmse", "mae", "precision", "recall", "ndcg"],
            "RMSE and MAE are in rating points; lower is better. The others ask whether a list, drawn from "
            f"the whole catalogue, holds held-out items that its user rated {basis.liked_from:g} or more. An "
            "item that they never rated counts as a miss, so these are low and favour popular items. Based "
            f"on the {counted(basis.judged_lists, 'list')} with something to find.",
        ),
        _figures(evaluation, "error", "ranking"),
        Heading("Coverage"),
        _table(
            evaluation,
            "Items and users served",
            ["item_coverage", "weighted_item_coverage", "user_coverage", "catalogue_coverage"],
            "Item space is the share of the catalogue that a recommender has evidence for when it draws up a "
            "list; the weights are items’ numbers of ratings. User space is the share of users whose lists "
            "hold only such items. Catalogue coverage is the share of items in any of a fold’s lists, so it "
            "grows with their number. Ties fall at random, so scoring all items alike reaches many.",
        ),
        _figures(evaluation, "item-coverage", "catalogue-coverage"),
        _table(
            evaluation,
            "Cold start",
            ["cold_item_coverage", "cold_item_rmse", "cold_user_coverage", "cold_user_rmse"],
            f"An item or user is cold with fewer than {counted(options.cold_threshold, 'training rating')}.",
        ),
        Heading("Diversity"),
        _table(
            evaluation,
            "Variety across lists, and within them",
            ["entropy", "intra_list_diversity", "intra_list_similarity"],
            "Entropy is 0 if one item is always recommended, and log₂ n if n items are recommended equally "
            "often. Similarity is the mean over a list’s pairs of items, by their attributes, and diversity "
            "is 1 minus that.",
        ),
        _figures(evaluation, "entropy", "diversity"),
        Heading("Coverage against accuracy"),
        _figures(evaluation, *TRADEOFFS),
        *(
            Folded(f"The figures for {side}", [_tradeoff_table(evaluation, side)])
            for side in TRADEOFFS.values()
        ),
    ]
    return Section("evaluation", "How the recommenders compare", blocks)


def evaluation_file_content(stem: str, suffix: str, evaluation: Evaluation) -> bytes:
    """evaluation.txt, evaluation.json, or a chart as SVG or PDF. Any other name is a KeyError."""
    match stem, suffix:
        case "evaluation", "json":
            return msgspec.json.format(msgspec.json.encode(evaluation)) + b"\n"
        case "evaluation", "txt":
            section = evaluation_section(evaluation)
            return blocks_text(section.title, section.blocks).encode()
        case _, "svg" | "pdf" if drawing := chart(stem, evaluation):
            from analysis.output.charts.render import render_pdf, render_svg  # loads matplotlib

            return render_svg(drawing) if suffix == "svg" else render_pdf(drawing)
    raise KeyError(f"{stem}.{suffix}")


def _table(evaluation: Evaluation, caption: str, metrics: list[str], note: str) -> Table:
    def cell(name: str, metric: str) -> str:
        mean, spread = evaluation.models[name][metric], evaluation.spread[name][metric]
        return written(metric, mean) + ("" if spread is None else f" ± {written(metric, spread)}")

    rows = [
        [label, *(cell(name, metric) for metric in metrics)] for name, label in _labels(evaluation).items()
    ]
    dashes = reasons_note(evaluation.undefined.get(metric) for metric in metrics)
    return Table(caption, ["Recommender", *map(title, metrics)], rows, sentences(note, dashes))


def _tradeoff_table(evaluation: Evaluation, side: str) -> Table:
    curves = evaluation.tradeoffs[side]
    rows = [
        [str(points[0].min_ratings), percent(points[0].coverage), *(number(p.rmse, 3) for p in points)]
        for points in zip(*curves.values(), strict=True)
    ]
    return Table(
        f"RMSE when only {side} with enough training ratings are predicted",
        ["Ratings needed", "Coverage", *curves],
        rows,
        "Coverage is the share of the held-out ratings that are still predicted. The folds are pooled.",
    )


def _labels(evaluation: Evaluation) -> dict[str, str]:
    colours = style_colours(evaluation.models)
    return {
        name: swatch(colours[name]) + name + " (default)" * (name == evaluation.default)
        for name in evaluation.models
    }


def _figures(evaluation: Evaluation, *names: str) -> Group:
    return Group([figure_of(name, drawing) for name in names if (drawing := chart(name, evaluation))])
