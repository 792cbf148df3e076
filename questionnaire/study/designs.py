"""What a cohort's participants go through. It is frozen, so each process reads it once."""

import csv
import io
from dataclasses import dataclass
from functools import cache

from questionnaire.models import Cohort, Dataset, Kind
from questionnaire.study.protocol.files import sha256, stored_protocol
from questionnaire.study.protocol.schema import Protocol
from questionnaire.study.steps import Step, steps_of

Item = dict[str, str]

NOTICES: dict[str, str] = {
    Kind.SIMULATED: "Simulated participants. These answers are made up, and say nothing about real people.",
    Kind.PILOT: "Pilot participants. Their answers are kept apart from the real study’s.",
}


@dataclass(frozen=True, eq=False)
class Design:
    cohort_id: int
    kind: str
    slug: str
    protocol: Protocol
    protocol_sha256: str
    steps: list[Step]
    rating_pool: list[str]
    items: dict[str, Item]
    credit: str

    @property
    def notice(self) -> str:
        """What heads every page and report of this cohort."""
        return NOTICES.get(self.kind, "")

    def label(self, participant_id: int) -> str:
        """What exports and the dashboard call a participant."""
        return f"{'p' if self.kind == Kind.REAL else self.kind}{participant_id:04}"


@cache
def design_of(cohort_id: int) -> Design:
    return read_design(Cohort.objects.get(pk=cohort_id))


def read_design(cohort: Cohort) -> Design:
    dataset = Dataset.objects.only("items_csv", "credit").get(pk=cohort.dataset_id)
    protocol = stored_protocol(cohort.protocol)
    # The csv module, because participants' pages should not wait for pandas to load.
    items = csv.DictReader(io.StringIO(dataset.items_csv, newline=""))
    return Design(
        cohort_id=cohort.pk,
        kind=cohort.kind,
        slug=cohort.study.slug,
        protocol=protocol,
        protocol_sha256=sha256(cohort.protocol),
        steps=steps_of(protocol),
        rating_pool=cohort.rating_pool,
        items={item["item"]: item for item in items},
        credit=dataset.credit,
    )
