"""Consent makes a participant. Nothing is stored before it."""

import secrets
from dataclasses import asdict
from random import Random

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from questionnaire.models import Cohort, Participant, SpentId
from questionnaire.study.cohorts import finishers, lock_cohort, members, still_active
from questionnaire.study.designs import Design
from questionnaire.study.recruitment import Arrival
from questionnaire.study.situations import covering_situations, random_situation

TOKEN_PATTERN = "[0-9a-f]{32}"


class TurnedAwayError(Exception):
    """Its argument says why, as a key of the participants' phrasebook."""


def new_ticket() -> str:
    """Names one showing of the consent page, so that sending it twice makes one participant."""
    return secrets.token_hex(16)


def token_for(design: Design, ticket: str, arrival: Arrival) -> str:
    message = f"{design.cohort_id}/{ticket}/{arrival.panel_id}"
    return salted_hmac("participant", message, algorithm="sha256").hexdigest()[:32]


def returning(design: Design, arrival: Arrival, tokens: list[str]) -> Participant | None:
    """The participant whom this visitor has shown themselves to be, if any."""
    if not arrival.panel_id:
        known = {each.token: each for each in members(design.cohort_id).filter(token__in=tokens)}
        return next((known[token] for token in tokens if token in known), None)
    # A pilot's participant stays one, even if the study has opened since.
    cohorts = Cohort.objects.filter(study__slug=design.slug)
    with_ids = Participant.objects.filter(cohort__in=cohorts).exclude(panel_id="")
    holders = with_ids.filter(panel_id=arrival.panel_id).order_by("-pk")
    for holder in holders:
        # Others may know or guess an id, so it takes the session as well.
        has_session = holder.panel_session and constant_time_compare(
            holder.panel_session, arrival.panel_session
        )
        if has_session or holder.token in tokens:
            return holder
    spent = SpentId.objects.filter(cohort=design.cohort_id, digest=scrambled(arrival.panel_id))
    if any(holder.cohort_id == design.cohort_id for holder in holders) or spent.exists():
        raise TurnedAwayError("id_taken")
    return None


def scrambled(panel_id: str) -> str:
    return salted_hmac("spent panel id", panel_id, algorithm="sha256").hexdigest()


def check_room(design: Design, quota: int) -> None:
    if quota and still_active(design.cohort_id).count() + finishers(design.cohort_id).count() >= quota:
        raise TurnedAwayError("full")


def new_participant(design: Design, rng: Random) -> Participant:
    """Not saved yet. Everything random about them follows from their seed."""
    seed = rng.getrandbits(49)  # 15 digits, which a spreadsheet keeps whole
    own_rng = Random(seed)
    items = own_rng.sample(design.rating_pool, design.protocol.ratings_asked)
    situations = covering_situations(design.protocol, own_rng)
    return Participant(
        cohort_id=design.cohort_id,
        seed=seed,
        to_rate=[{"item": item, "situation": each} for item, each in zip(items, situations, strict=True)],
        situation=random_situation(design.protocol, own_rng) if design.protocol.situation == "random" else {},
    )


def enrol(design: Design, ticket: str, arrival: Arrival, quota: int, rng: Random) -> Participant:
    participant = new_participant(design, rng)
    participant.token = token_for(design, ticket, arrival)
    for field, value in asdict(arrival).items():
        setattr(participant, field, value)
    with transaction.atomic():
        lock_cohort(design.cohort_id)
        if existing := returning(design, arrival, [participant.token]):
            return existing
        check_room(design, quota)
        participant.save()
    return participant
