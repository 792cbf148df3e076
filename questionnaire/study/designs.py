"""The frozen part of an open study. It cannot change, so each process reads it once."""

import csv
import io
from dataclasses import dataclass
from functools import cache

import msgspec

from questionnaire.models import Dataset, Study
from questionnaire.study.protocol import Protocol
from questionnaire.study.steps import Step, steps_of

Item = dict[str, str]


@dataclass(frozen=True)
class Design:
    study_id: int
    slug: str
    protocol: Protocol
    steps: list[Step]
    rating_pool: list[str]
    items: dict[str, Item]
    dataset_name: str
    dataset_digest: str
    credit: str


@cache
def design_of(study_id: int) -> Design:
    study = Study.objects.get(pk=study_id)
    dataset = Dataset.objects.defer("ratings_csv").get(pk=study.dataset_id)
    protocol = msgspec.convert(study.protocol, Protocol)
    # The csv module, because participants' pages should not wait for pandas to load.
    items = csv.DictReader(io.StringIO(dataset.items_csv, newline=""))
    return Design(
        study_id=study.pk,
        slug=study.slug,
        protocol=protocol,
        steps=steps_of(protocol),
        rating_pool=study.rating_pool,
        items={item["item"]: item for item in items},
        dataset_name=dataset.name,
        dataset_digest=dataset.digest,
        credit=dataset.credit,
    )


def find_design(slug: str) -> Design | None:
    study_id = Study.objects.filter(slug=slug).values_list("pk", flat=True).first()
    return None if study_id is None else design_of(study_id)
