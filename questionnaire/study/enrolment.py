"""Consent makes a participant. Nothing is stored before it."""

import secrets
from random import Random

from django.utils.crypto import salted_hmac

from questionnaire.models import Cohort, Participant
from questionnaire.study.designs import Design
from questionnaire.study.situations import covering_situations, random_situation

TOKEN_PATTERN = "[0-9a-f]{32}"


def new_ticket() -> str:
    """Names one showing of the consent page, so that sending it twice makes one participant."""
    return secrets.token_hex(16)


def enrol(design: Design, ticket: str, cohort: Cohort, rng: Random) -> Participant:
    token = salted_hmac("participant", f"{design.slug}/{ticket}", algorithm="sha256").hexdigest()[:32]
    seed = rng.getrandbits(53)  # survives JSON and spreadsheets whole
    own_rng = Random(seed)
    items = own_rng.sample(design.rating_pool, design.protocol.ratings_asked)
    situations = covering_situations(design.protocol, own_rng)
    participant, _ = Participant.objects.get_or_create(
        token=token,
        defaults={
            "study_id": design.study_id,
            "cohort": cohort,
            "seed": seed,
            "to_rate": [
                {"item": item, "situation": situation}
                for item, situation in zip(items, situations, strict=True)
            ],
            "situation": random_situation(design.protocol, own_rng),
        },
    )
    return participant
