"""A multi-criteria evaluation as paragraphs and tables."""

from analysis.multicriteria.results import FUZZY_TREE, TERMS, Evaluation, Scores
from analysis.output.document import Block, Heading, Notice, Paragraph, Table
from analysis.output.formats import bounded, counted, listed, number
from analysis.output.sections.drivers import quality_sentence, rules_table
from analysis.output.wording import not_defined, reasons_note, sentences

_MEASURES = {
    "precision": "Precision",
    "recall": "Recall",
    "f05": "F0.5",
    "f1": "F1",
    "f2": "F2",
    "auc": "AUC",
}


def evaluation_blocks(result: Evaluation) -> list[Block]:
    return [
        Paragraph(_what_was_used(result)),
        *map(Notice, result.notes),
        Heading("The overall rating from known criteria"),
        *_task(result, "given_criteria", result.given_criteria),
        Heading("Unseen items, whose criteria are predicted first"),
        *_task(result, "unseen_items", result.unseen_items),
        Heading("Rules"),
        rules_table(result.rules, result.columns.overall, f"From {FUZZY_TREE}, grown on all rows."),
        Heading("Segments of the criteria"),
        Paragraph(
            quality_sentence(result.segments)
            if result.segments
            else not_defined(result.undefined["segments"])
        ),
    ]


def _what_was_used(result: Evaluation) -> str:
    columns, (low, high) = result.columns, result.scale
    return sentences(
        f"Predicting {columns.overall} ({low:g} to {high:g}) from {listed(columns.criteria)}, on "
        f"{counted(result.rows, 'row')} in {result.folds} folds (seed {result.seed}).",
        f"The user is {columns.user}." if columns.user else "",
        f"The item is {columns.item}." if columns.item else "",
        *(f"The column {name} is left out, because {reason}." for name, reason in columns.unused.items()),
    )


def _task(result: Evaluation, task: str, models: dict[str, Scores] | None) -> list[Block]:
    if models is None:
        return [Paragraph(f"{not_defined(result.undefined[task])} Name the columns with --user and --item.")]
    rows = [
        [name, number(scores.mae, 4), number(scores.fold_sd["mae"], 4)]
        + [bounded(getattr(scores, measure), 3) for measure in _MEASURES]
        for name, scores in sorted(models.items(), key=lambda model: model[1].mae)
    ]
    note = sentences(
        "SD is the MAE's spread across folds. The other measures are for High: the top third of the scale.",
        reasons_note(reason for scores in models.values() for reason in scores.undefined.values()),
    )
    confusion = zip(TERMS, models[FUZZY_TREE].confusion, strict=True)
    return [
        Paragraph(result.verdicts[task]),
        Table("Held-out rows", ["Model", "MAE", "SD", *_MEASURES.values()], rows, note),
        Table(
            f"Confusion matrix of {FUZZY_TREE}",
            ["True", *TERMS],
            [[term, *(f"{count:,}" for count in counts)] for term, counts in confusion],
            "The columns are what it predicted.",
        ),
    ]
