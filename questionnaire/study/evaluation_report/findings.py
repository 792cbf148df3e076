"""The evaluation in a few plain sentences."""

from collections.abc import Iterator

from analysis.output.document import Block, Findings, Notice, Paragraph
from analysis.output.formats import counted, number, percent
from analysis.output.markup import bold
from analysis.output.wording import sentences
from questionnaire.study.evaluation_report.metrics import defined, written
from recommender.evaluation.results import Evaluation

# A smaller share of the mean's error is too little to recommend with.
LEAST_GAIN = 0.01


def opening(evaluation: Evaluation) -> Iterator[Block]:
    errors = defined(evaluation, "rmse")
    best = min(errors, key=errors.__getitem__)
    # The rest speaks of the recommender that a new study would get, if it was compared.
    subject = evaluation.default if evaluation.default in errors else best
    if errors[best] >= (1 - LEAST_GAIN) * evaluation.mean_rmse:
        yield Notice(
            "None of these recommenders predicts the ratings clearly better than their overall mean does, "
            "so a study’s recommendations would be close to arbitrary."
        )
    if repeated := evaluation.basis.repeated:
        yield Notice(
            f"In {counted(repeated, 'test rating')}, the user had already rated the item in the data set. "
            "Those are easier to predict than the new items that a study recommends."
        )
    topics = {
        "Accuracy": _accuracy(evaluation, errors, best),
        "Lists": _lists(evaluation, subject),
        "Coverage": _coverage(evaluation, subject),
        "Diversity": _diversity(evaluation, subject),
    }
    yield Findings([(topic, text) for topic, text in topics.items() if text])
    yield Paragraph(_basis(evaluation))


def _basis(evaluation: Evaluation) -> str:
    basis = evaluation.basis
    sampled = basis.lists < basis.possible_lists
    data = (
        f"{counted(basis.ratings, 'rating')} by {counted(basis.users, 'user')}, "
        f"with a catalogue of {counted(basis.items, 'item')}"
    )
    return sentences(
        f"{data}, in {basis.folds} folds by user and item (seed {evaluation.options.seed}). "
        "The tables give the mean over the folds ± the standard deviation."
        if basis.folds > 1
        else f"Trained on {data}, and tested on {counted(basis.held_out, 'rating')}.",
        f"Errors are measured on a sample of {basis.scored:,} held-out ratings."
        * (basis.scored < basis.held_out),
        f"A list of {evaluation.options.list_length} was drawn up for each user in each of their held-out "
        f"situations: {basis.lists:,} in all" + f", sampled from {basis.possible_lists:,}" * sampled + ".",
    )


def _accuracy(evaluation: Evaluation, errors: dict[str, float], best: str) -> str:
    gain = 1 - errors[best] / evaluation.mean_rmse if evaluation.mean_rmse else 0
    text = (
        f"{bold(best)} has {'the lowest error,' if len(errors) > 1 else 'an error of'} "
        f"RMSE {written('rmse', errors[best])}. That is {percent(gain) if gain > 1e-9 else 'no'} less "
        f"than the {written('rmse', evaluation.mean_rmse)} of always predicting the mean."
    )
    if len(errors) == 1:
        return text
    other = evaluation.default
    if other == best or other not in errors:
        other = min((name for name in errors if name != best), key=errors.__getitem__)
    pairs = zip(evaluation.by_fold[best], evaluation.by_fold[other], strict=True)
    wins = sum((ours["rmse"] or 0) < (theirs["rmse"] or 0) for ours, theirs in pairs)
    role = "The default for new studies" if other == evaluation.default else "The next"
    folds = f", and is behind in {wins} of {evaluation.basis.folds} folds" * (evaluation.basis.folds > 1)
    return f"{text} {role}, {bold(other)}, has {written('rmse', errors[other])}{folds}."


def _lists(evaluation: Evaluation, subject: str) -> str:
    recalls = defined(evaluation, "recall")
    if not recalls:
        return ""
    best = max(recalls, key=recalls.__getitem__)
    return sentences(
        f"A list of {evaluation.options.list_length} from {bold(subject)} finds "
        f"{number(100 * recalls[subject], 1)}% of the held-out items that its user liked.",
        f"One from {bold(best)} finds the most, {number(100 * recalls[best], 1)}%."
        * (recalls[best] > recalls[subject]),
    )


def _coverage(evaluation: Evaluation, subject: str) -> str:
    metrics = evaluation.models[subject]
    return (
        f"{bold(subject)} has something to go on for {percent(metrics['item_coverage'])} of the items, and "
        f"fills the lists of {percent(metrics['user_coverage'])} of the users with those. Its lists reach "
        f"{percent(metrics['catalogue_coverage'])} of the catalogue."
    )


def _diversity(evaluation: Evaluation, subject: str) -> str:
    diversity = evaluation.models[subject]["intra_list_diversity"]
    if diversity is None:
        return ""
    return (
        f"Two items in a list from {bold(subject)} differ by {number(diversity)} on average, "
        "where 0 is the same attributes and 1 is nothing in common."
    )
