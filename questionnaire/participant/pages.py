"""What each page shows."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from questionnaire.participant.forms import fields_of
from questionnaire.study.answers import Progress
from questionnaire.study.designs import Item
from questionnaire.study.protocol import Protocol, Situation, situation_in_words
from questionnaire.study.steps import Step
from questionnaire.study.timing import mark_shown

# Attributes with a place of their own on an item's card. The others are listed by name.
PLACED = {"item", "title", "year", "runtime", "genres", "synopsis"}


def current_page(request: HttpRequest, progress: Progress) -> HttpResponse:
    if progress.step is None:
        return page(request, progress, "done")
    if progress.is_waiting:
        response = page(
            request, progress, "wait", **scene(progress.design.protocol, progress.participant.situation)
        )
        response["Refresh"] = "1"
        return response
    return step_page(request, progress, progress.step, errors={})


def step_page(
    request: HttpRequest, progress: Progress, step: Step, errors: Mapping[str, str]
) -> HttpResponse:
    participant, design = progress.participant, progress.design
    shown: dict[str, Any] = {}
    if step.kind == "rate":
        asked = participant.to_rate[step.position - 1]
        shown = scene(design.protocol, asked["situation"]) | {"item": card(design.items[asked["item"]])}
    elif step.kind == "context":
        shown = scene(design.protocol, participant.situation)
    elif step.kind != "demographics":
        trial = participant.trials.defer("evidence").get(position=step.position)
        shown = scene(design.protocol, participant.situation)
        if step.kind == "details":
            shown["item"] = card(design.items[trial.item])
        else:
            # The sentence alone: these templates cannot leak a film that they are never given.
            shown["sentence"] = trial.sentence
        if step.kind == "explanation":
            shown["first_showing"] = request.method == "GET" and mark_shown(trial)
    fields = fields_of(step, request.POST, errors)
    return page(request, progress, step.kind, step=step, fields=fields, has_errors=bool(errors), **shown)


def page(request: HttpRequest, progress: Progress, name: str, **shown: Any) -> HttpResponse:
    context = {
        "name": name,
        "design": progress.design,
        "protocol": progress.design.protocol,
        "percent": 100 * progress.answered // len(progress.design.steps),
        "resumed": "resumed" in request.GET,
    }
    return render(request, f"participant/{name}.html", context | shown)


def scene(protocol: Protocol, situation: Situation) -> dict[str, Any]:
    return {
        "conditions": [(factor.label, factor.condition_in(situation)) for factor in protocol.factors],
        "situation_in_words": situation_in_words(protocol, situation),
    }


def card(item: Item) -> dict[str, Any]:
    runtime = item.get("runtime", "")
    facts = [item.get("year"), f"{runtime} min" if runtime.isdecimal() else runtime, item.get("genres")]
    return {
        "title": item["title"],
        "facts": " · ".join(filter(None, facts)).replace("|", ", "),
        "synopsis": item.get("synopsis"),
        "attributes": [
            ("Directed by" if name == "directors" else name.replace("_", " "), value.replace("|", ", "))
            for name, value in item.items()
            if value and name not in PLACED
        ],
    }
