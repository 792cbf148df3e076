"""A report's paragraph on how the study ran, from its frozen protocol and its rows."""

from datetime import datetime

from django.db.models import Count, Max, Min

from analysis.output.formats import counted, listed
from analysis.settings import Settings
from questionnaire.models import Kind
from questionnaire.study.cohorts import INCLUDED, finishers, members
from questionnaire.study.designs import Design
from questionnaire.study.fitting import model_for
from questionnaire.study.protocol.schema import Protocol
from questionnaire.study.shown import fallback_use, spread_of
from recommender.fallbacks import FALLBACKS
from recommender.styles import LANGUAGES


def methods_paragraph(design: Design, as_of: datetime, settings: Settings) -> str:
    from recommender.planning import describe

    protocol = design.protocol
    sentences = [
        who_took_part(design, as_of),
        exclusion_rules(protocol),
        first_ratings(design),
        trials(protocol),
        describe(model_for(protocol)),
        what_was_shown(design, as_of),
        design.credit or f"The ratings came from the data set “{protocol.dataset}”.",
        f"The protocol’s SHA-256 is {design.protocol_sha256}.",
        "" if shares(settings.weights) == shares(protocol.weights) else "The fuzzy weights depart from it.",
    ]
    return " ".join(filter(None, sentences))


def shares(weights: dict[str, float]) -> dict[str, float]:
    return {aim: round(weight / sum(weights.values()), 9) for aim, weight in weights.items() if weight}


def who_took_part(design: Design, as_of: datetime) -> str:
    totals = finishers(design.cohort_id, as_of).aggregate(
        count=Count("*"), kept=Count("pk", filter=INCLUDED), first=Min("finished_at"), last=Max("finished_at")
    )
    finished, kept = totals["count"], totals["kept"]
    excluded = f" After exclusions, the analysis rests on {kept:,}." if kept < finished else ""
    if design.kind == Kind.SIMULATED:
        return f"No person took part: a program simulated the participants (N = {finished:,}).{excluded}"
    consented = members(design.cohort_id).filter(consented_at__lte=as_of).count()
    when = ""
    if finished:
        first, last = (f"{day.day} {day:%B %Y}" for day in (totals["first"], totals["last"]))
        when = f", on {first}" if first == last else f", between {first} and {last}"
    return (
        f"The {'pilot' if design.kind == Kind.PILOT else 'study'} ran online, in "
        f"{LANGUAGES[design.protocol.language]}. Of those who consented and did not withdraw "
        f"(n = {consented:,}), {finished:,} finished{when}. Unfinished answers were not analysed.{excluded}"
    )


def exclusion_rules(protocol: Protocol) -> str:
    rules = protocol.exclusion
    declared = {
        f"failed {rules.failed_checks} or more attention checks": rules.failed_checks,
        f"finished in under {rules.faster_than_minutes:g} min": rules.faster_than_minutes,
        "gave one answer throughout the survey": rules.straight_lining,
    }
    applied = [rule for rule, is_on in declared.items() if is_on]
    return f"The protocol excluded anyone who {listed(applied, 'or')}." if applied else ""


def first_ratings(design: Design) -> str:
    protocol = design.protocol
    scale = protocol.rating.scale
    sentence = (
        f"Each participant rated {protocol.ratings_asked} {protocol.words.nouns}, drawn at random from "
        f"{len(design.rating_pool):,}, on a scale from 1 (“{scale[0]}”) to 5 (“{scale[-1]}”)."
    )
    if not protocol.factors:
        return sentence
    factors = listed(factor.label.lower() for factor in protocol.factors)
    target = (
        "gave their real situation as the target"
        if protocol.situation == "real"
        else "got a random target situation"
    )
    return (
        f"{sentence} Each came with an imagined situation ({factors}), and the situations covered every "
        f"condition. Participants then {target}."
    )


def trials(protocol: Protocol) -> str:
    styles = ", ".join(style.name for style in protocol.styles)
    order = {
        "paired": "each from its explanation alone (r), and right after that from its details (r′)",
        "blocked": "all of them from the explanation alone (r), and then all from their details (r′)",
    }
    return (
        f"They received {counted(protocol.trials_per_style, 'recommendation')} in each explanation style "
        f"({styles}), ordered by a Williams square. They rated {order[protocol.order]}. The browser timed r "
        "from the first paint to the final choice; the time counts as missing if the page was hidden or "
        f"reloaded. Finally, they rated each style on {listed(aim.name for aim in protocol.aims)}, on "
        "five-point scales with every point labelled."
    )


def what_was_shown(design: Design, as_of: datetime) -> str:
    analysed = finishers(design.cohort_id, as_of).filter(INCLUDED)
    use = fallback_use(analysed)
    if not use.trials:
        return ""
    reasons = (
        f"In {n:,}, {FALLBACKS[code][0].lower()}{FALLBACKS[code][1:]}" for code, n in use.by_code.items()
    )
    fallbacks = f"A fallback was used in {use.with_any:,} of {use.trials:,} trials."
    return " ".join([spread_of(design, analysed), fallbacks, *reasons])
