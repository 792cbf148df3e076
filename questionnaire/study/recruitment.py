"""Recruiting services: what their links tell us, and where participants go back to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import msgspec

Outcome = Literal["finished", "declined", "screened_out"]

PROLIFIC_EXIT = "https://app.prolific.com/submissions/complete"
PROLIFIC_PARAMETERS = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
LONGEST_ID = 200


class Recruitment(msgspec.Struct, frozen=True):
    panel: Literal["none", "prolific", "sona", "redirect"] = "none"
    # By outcome: Prolific's completion codes, or addresses.
    exits: dict[Outcome, str] = {}
    id_parameter: str = "id"
    quota: int = 0  # no limit


@dataclass(frozen=True)
class Arrival:
    panel_id: str = ""
    panel_study: str = ""
    panel_session: str = ""


@dataclass(frozen=True)
class Exit:
    url: str
    code: str = ""


def recruitment_from(stored: dict[str, object]) -> Recruitment:
    return msgspec.convert(stored, Recruitment)


def link_query(recruitment: Recruitment) -> str:
    """What to add to the study's link, for the service to fill in."""
    return {
        "none": "",
        "prolific": "?" + "&".join(f"{name}={{{{%{name}%}}}}" for name in PROLIFIC_PARAMETERS),
        "sona": "?id=%SURVEY_CODE%",
        "redirect": f"?{recruitment.id_parameter}=",
    }[recruitment.panel]


def arrival_from(query: Mapping[str, str], recruitment: Recruitment) -> Arrival | None:
    """None if the link holds an id that no service would send."""
    names = list(PROLIFIC_PARAMETERS)
    if not query.get(names[0]) and recruitment.panel in ("sona", "redirect"):
        names[0] = recruitment.id_parameter
    values = [query.get(name, "").strip() for name in names]
    if any(len(value) > LONGEST_ID or not value.isprintable() for value in values):
        return None
    # A placeholder that was never filled in is the same for everyone, so it identifies nobody.
    return Arrival(*("" if "%" in value or "{{" in value else value for value in values))


def exit_for(outcome: Outcome, recruitment: Recruitment, panel_id: str) -> Exit | None:
    target = recruitment.exits.get(outcome)
    if not target or recruitment.panel == "none":
        return None
    if recruitment.panel == "prolific":
        return Exit(f"{PROLIFIC_EXIT}?{urlencode({'cc': target})}", code=target)
    if recruitment.panel == "redirect":
        return Exit(target.replace("{id}", quote(panel_id, safe="")))
    if not panel_id:
        return None  # SONA could not tell whom to credit.
    # SONA shows its completion URL with a stand-in for the code.
    url = urlsplit(target)
    query = dict(parse_qsl(url.query)) | {"survey_code": panel_id}
    return Exit(url._replace(query=urlencode(query)).geturl())
