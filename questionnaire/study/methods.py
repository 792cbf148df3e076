"""A report's paragraph on how the study ran, from its stored protocol and rows."""

from datetime import datetime

from django.db.models import Count, Max, Min
from django.utils.text import get_text_list

from questionnaire.models import Cohort, Participant
from questionnaire.study.designs import Design
from questionnaire.study.exports import finishers
from questionnaire.study.fallbacks import fallback_use
from questionnaire.study.planning import model_of
from recommender.fallbacks import FALLBACKS


def methods_paragraph(design: Design, cohort: str, as_of: datetime) -> str:
    from recommender.planning import describe

    return " ".join(
        [
            who_took_part(design, cohort, as_of),
            procedure(design),
            describe(model_of(design)),
            fallbacks_used(design, cohort, as_of),
            design.credit or f"The ratings came from the data set “{design.dataset_name}”.",
        ]
    )


def who_took_part(design: Design, cohort: str, as_of: datetime) -> str:
    finished = finishers(design, cohort, as_of).aggregate(
        count=Count("*"), first=Min("finished_at"), last=Max("finished_at")
    )
    if cohort == Cohort.SIMULATED:
        return (
            f"The participants (N = {finished['count']:,}) were simulated by a program; no person took part."
        )
    consented = Participant.objects.filter(study_id=design.study_id, cohort=cohort, consented_at__lte=as_of)
    sentence = (
        f"Of those who consented (n = {consented.count():,}), {finished['count']:,} finished the study online"
    )
    if not finished["count"]:
        return f"{sentence}."
    first, last = (f"{day.day} {day:%B %Y}" for day in (finished["first"], finished["last"]))
    when = f"on {first}" if first == last else f"between {first} and {last}"
    return f"{sentence} {when}; only their answers were analysed."


def procedure(design: Design) -> str:
    protocol = design.protocol
    noun, scale = protocol.noun, protocol.rating.scale
    factors = get_text_list([factor.label.lower() for factor in protocol.factors], "and")
    aims = get_text_list([aim.name for aim in protocol.aims], "and")
    grades = protocol.aims[0].scale
    return (
        f"Each participant rated {protocol.ratings_asked} {noun}s, drawn at random from "
        f"{len(design.rating_pool):,}, on a scale from 1 (“{scale[0]}”) to {len(scale)} (“{scale[-1]}”). "
        f"Each came with an imagined situation ({factors}), and the situations covered every condition. "
        "Participants were then given a random target situation and one recommendation in each of "
        f"{len(protocol.styles)} explanation styles ({', '.join(protocol.styles)}), ordered by a Williams "
        f"square. They rated each {noun} from its explanation alone (r) and again from its details (r′). "
        "The browser timed r from the first paint to the final choice; the time counts as missing if the "
        "page was hidden or reloaded. Finally, they rated each explanation on "
        f"{aims}, from 1 (“{grades[0]}”) to {len(grades)} (“{grades[-1]}”)."
    )


def fallbacks_used(design: Design, cohort: str, as_of: datetime) -> str:
    use = fallback_use(finishers(design, cohort, as_of))
    if not use.with_any:
        return "No recommendation needed a fallback."
    reasons = (
        f"In {count:,}, {FALLBACKS[code][0].lower()}{FALLBACKS[code][1:]}"
        for code, count in use.by_code.items()
    )
    return f"A fallback was used in {use.with_any:,} of {use.trials:,} trials. {' '.join(reasons)}"
