"""What each page shows. Nothing here reads or writes the database, so the preview uses it too."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from questionnaire.models import Trial
from questionnaire.participant.forms import fields_of
from questionnaire.participant.phrasebook import phrases_in, phrases_of
from questionnaire.participant.rendering import render
from questionnaire.study.answers import Progress
from questionnaire.study.designs import Design
from questionnaire.study.protocol.schema import Protocol, Situation
from questionnaire.study.protocol.wording import situation_in_words
from questionnaire.study.steps import Step

# Attributes with a place of their own on an item's card. The others are listed by name.
PLACED = {"item", "title", "year", "runtime", "genres", "synopsis", "image"}


def page(request: HttpRequest, design: Design, name: str, **shown: Any) -> HttpResponse:
    context = {
        "name": name,
        "design": design,
        "protocol": design.protocol,
        "language": design.protocol.language,
        "say": phrases_of(design),
        "action": request.path,
        "query": request.GET,
    }
    return render(name, context | shown)


def own_page(request: HttpRequest, progress: Progress, name: str, **shown: Any) -> HttpResponse:
    frame = {
        "percent": 100 * progress.answered // len(progress.design.steps),
        "resumed": "resumed" in request.GET,
        "withdraw_at": f"{request.path}withdraw/",
    }
    return page(request, progress.design, name, **frame | shown)


def notice_page(request: HttpRequest, language: str, name: str, **shown: Any) -> HttpResponse:
    """A heading and a sentence. It says nothing of the study, which may still be a private draft."""
    say = phrases_in(language)
    context = {
        "name": name,
        "language": language,
        "say": say,
        "heading": say[name],
        "why": say[f"{name}_why"],
    }
    return render("notice", context | shown)


def wait_page(request: HttpRequest, progress: Progress) -> HttpResponse:
    response = own_page(
        request, progress, "wait", **scene(progress.design.protocol, progress.participant.situation)
    )
    response["Refresh"] = "1"
    return response


def step_page(
    request: HttpRequest,
    progress: Progress,
    step: Step,
    trials: Sequence[Trial],
    faults: Mapping[str, str],
    **shown: Any,
) -> HttpResponse:
    participant, design = progress.participant, progress.design
    protocol = design.protocol
    if step.kind == "rate":
        asked = participant.to_rate[step.position - 1]
        shown |= scene(protocol, asked["situation"]) | {"item": card(design, asked["item"])}
    elif step.kind == "context" and protocol.situation == "random":
        shown |= scene(protocol, participant.situation)
    elif step.kind == "explanation":
        # The sentence alone: the template cannot leak an item that it is never given.
        shown |= scene(protocol, participant.situation) | {"sentence": trials[step.position - 1].sentence}
    elif step.kind == "details":
        shown |= scene(protocol, participant.situation) | {
            "item": card(design, trials[step.position - 1].item)
        }
    elif step.kind == "survey":
        style = trials[step.position - 1].style
        shown["sentences"] = list(dict.fromkeys(trial.sentence for trial in trials if trial.style == style))
    errors = {name: phrases_of(design)[fault] for name, fault in faults.items()}
    return own_page(
        request,
        progress,
        step.kind,
        step=step,
        fields=fields_of(step, request.POST, errors),
        has_errors=bool(errors),
        all_optional=all(question.optional for question in step.questions),
        **shown,
    )


def scene(protocol: Protocol, situation: Situation) -> dict[str, Any]:
    return {
        "conditions": [(factor.label, factor.condition_in(situation)) for factor in protocol.factors],
        "situation_in_words": situation_in_words(protocol, situation),
    }


def card(design: Design, key: str) -> dict[str, Any]:
    item, labels = design.items[key], phrases_of(design)["attributes"]
    runtime = item.get("runtime", "")
    facts = [item.get("year"), f"{runtime} min" if runtime.isdecimal() else runtime, item.get("genres")]
    return {
        "title": item["title"],
        "image": item.get("image"),
        "facts": " · ".join(filter(None, facts)).replace("|", ", "),
        "synopsis": item.get("synopsis"),
        "attributes": [
            (labels.get(name) or name.replace("_", " "), value.replace("|", ", "))
            for name, value in item.items()
            if value and name not in PLACED
        ],
    }
