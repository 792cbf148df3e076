"""A few plain sentences on what the data does and does not show."""

from collections.abc import Mapping

from analysis.output import wording
from analysis.output.formats import listed, number, p_clause, percent, significant
from analysis.output.wording import DIFFERENCE, sentences
from analysis.results import Measure, Report


def findings(report: Report) -> list[tuple[str, str]]:
    topics = {
        "Decision time": _time(report),
        "Persuasiveness": _persuasiveness(report),
        "Effectiveness": _effectiveness(report),
        "What people said": _survey(report),
        "Overall": _overall(report),
        "Split opinion": split_opinion(report),
        "Read with care": _caution(report),
        "About this data": sentences(*report.notes),
    }
    return [(topic, text) for topic, text in topics.items() if text]


def split_opinion(report: Report) -> str:
    splits = {style: result for style, result in wording.evaluations(report).items() if result.split}
    if not splits:
        return ""
    first, *others = splits.values()
    shares = (
        "a quarter of the answers or more fall on each side of Medium"
        if others
        else f"{percent(first.negative_share)} of answers are below Medium and "
        f"{percent(first.positive_share)} above"
    )
    return f"Opinion on {listed(splits)} is split: {shares}. No single grade or mean describes that well."


def _time(report: Report) -> str:
    if (raw := report.measures.get("seconds")) is None:
        return ""
    medians = _statistics(report, raw, "median")
    logged = report.measures.get("log_seconds")
    disagreement = ""
    if logged and logged.rm_anova:
        verdict = _verdict(logged, "how long people take to decide", "on log time, ")
        if raw.rm_anova and significant(raw.rm_anova.p) != significant(logged.rm_anova.p):
            disagreement = f"The test on raw seconds disagrees ({p_clause(raw.rm_anova.p)})."
    else:
        verdict = _verdict(raw, "how long people take to decide")
    return sentences(verdict, disagreement, _spread("The median", medians, " s"), _reading(report, medians))


def _reading(report: Report, medians: Mapping[str, float]) -> str:
    if len(set(medians.values())) < 2:
        return ""
    words = {style: length.mean for style, length in (report.words or {}).items()}
    slowest = max(medians, key=medians.__getitem__)
    if len(set(words.values())) > 1 and words.get(slowest) == max(words.values()):
        return (
            f"{slowest} also has the longest explanations ({number(words[slowest], 0)} words on average), "
            "so the extra time may only be reading."
        )
    return "Time includes reading, so a slow style may just be a longer sentence."


def _persuasiveness(report: Report) -> str:
    if (measure := report.measures.get("difference")) is None:
        return ""
    spread = _spread(f"The mean of {DIFFERENCE}", _statistics(report, measure, "mean"))
    meaning = "Above 0, people rated an item higher from its explanation than from its details."
    return sentences(_verdict(measure, "how far they oversell an item"), spread, meaning if spread else "")


def _effectiveness(report: Report) -> str:
    if (measure := report.measures.get("absolute_difference")) is None:
        return ""
    spread = _spread(f"The mean error, |{DIFFERENCE}|,", _statistics(report, measure, "mean"))
    return sentences(
        _verdict(measure, "how well they let people judge an item"), spread, spread and "Lower is better."
    )


def _survey(report: Report) -> str:
    tests = {aim: report.measures[aim].rm_anova for aim in report.aims}
    differing = [aim for aim, test in tests.items() if test and significant(test.p)]
    unclear = [aim for aim, test in tests.items() if test and aim not in differing]
    untested: dict[str, list[str]] = {}
    for aim in (aim for aim, test in tests.items() if test is None):
        untested.setdefault(report.measures[aim].undefined["rm_anova"], []).append(aim)
    leads: dict[str, list[str]] = {}
    for aim in differing:
        means = _statistics(report, report.measures[aim], "mean")
        leads.setdefault(_styles_at(means, max(means.values())), []).append(aim)
    highest = "; ".join(
        f"for {styles} on {'each' if aims == differing and len(aims) > 1 else listed(aims)}"
        for styles, aims in leads.items()
    )
    return sentences(
        f"The styles differ in perceived {listed(differing)}. The mean is highest {highest}."
        if differing
        else "",
        f"There is no clear evidence of a difference in perceived {listed(unclear, 'or')}."
        if unclear
        else "",
        *(
            f"The styles cannot be compared on {listed(aims, 'or')}, because {why}."
            for why, aims in untested.items()
        ),
    )


def _overall(report: Report) -> str:
    results = wording.evaluations(report)
    if len(results) < 2:
        return ""
    first = [style for style, result in results.items() if result.rank == 1]
    best = results[first[0]]
    score = f"the highest mean grade in the fuzzy evaluation, {number(best.score)} out of 5"
    if len(first) > 1:
        return f"{listed(first)} tie for {score}."
    resamples = (
        f"in {percent(best.bootstrap.rank_shares[0])} of resamples of the participants, and "
        if best.bootstrap
        else ""
    )
    weightings = f"in {percent(best.weight_space_share)} of random weightings of the aims"
    return f"{first[0]} has {score}. It comes first {resamples}{weightings}."


def _caution(report: Report) -> str:
    tested = [measure for measure in report.measures.values() if measure.rm_anova]
    if not tested:
        return ""
    return sentences(
        "A test that is not significant does not show that the styles are alike: the intervals show how "
        "large a difference could still be.",
        f"Each of {len(tested)} measures is tested at the 5% level, with no correction across them, so a "
        "lone significant result may be chance."
        if len(tested) > 1
        else "",
    )


def _verdict(measure: Measure, topic: str, scale: str = "") -> str:
    if (test := measure.rm_anova) is None:
        return f"The styles cannot be compared, because {measure.undefined['rm_anova']}."
    claim = (
        "The styles differ" if significant(test.p) else "There is no clear evidence that the styles differ"
    )
    return f"{claim} in {topic} ({scale}{p_clause(test.p)})."


def _statistics(report: Report, measure: Measure, name: str) -> dict[str, float]:
    values = {style: getattr(measure.styles[style], name) for style in report.styles}
    return {style: value for style, value in values.items() if value is not None}


def _spread(subject: str, values: Mapping[str, float], unit: str = "") -> str:
    if not values:
        return ""
    low, high = min(values.values()), max(values.values())
    lowest, highest = (f"{number(value)}{unit} for {_styles_at(values, value)}" for value in (low, high))
    return f"{subject} is {lowest}." if lowest == highest else f"{subject} runs from {lowest} to {highest}."


def _styles_at(values: Mapping[str, float], value: float) -> str:
    """Styles that print as the same number are named together, as a tie."""
    return listed(style for style, other in values.items() if number(other) == number(value))
