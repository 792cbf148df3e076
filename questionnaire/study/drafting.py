"""Creating, changing and deleting a study's design."""

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from questionnaire.models import Dataset, Kind, Membership, Role, State, Study
from questionnaire.study.log import COMMAND_LINE, log
from questionnaire.study.protocol.files import ProtocolError, stored_protocol, to_toml
from questionnaire.study.protocol.schema import Protocol

# The dashboard has pages of its own at these names.
RESERVED_SLUGS = {"new"}


class StudyError(ValueError):
    """The study's state does not allow this. The message is for the researcher."""


def following(protocol: Protocol, old_start: Protocol, new_start: Protocol) -> Protocol:
    """After a change of data set or language, whatever the researcher has not edited changes along."""
    old, new = (msgspec.structs.asdict(each) for each in (old_start, new_start))
    unedited = {field: new[field] for field in new if getattr(protocol, field) == old[field]}
    return msgspec.structs.replace(protocol, **unedited | {"dataset_sha256": ""})


def bound_to_data(protocol: Protocol, datasets: QuerySet[Dataset]) -> tuple[Protocol, Dataset]:
    """Find the data set that it names, and pin the protocol to that data's hash."""
    dataset = datasets.only("digest").filter(name=protocol.dataset).first()
    if dataset is None:
        known = ", ".join(datasets.order_by("name").values_list("name", flat=True))
        raise ProtocolError(("dataset", f"There is none named “{protocol.dataset}”. There are: {known}."))
    if protocol.dataset_sha256 not in ("", dataset.digest):
        fault = f"“{protocol.dataset}” here is not the data that this protocol was written for."
        raise ProtocolError(("dataset_sha256", f"{fault} To use it anyway, remove this field."))
    return msgspec.structs.replace(protocol, dataset_sha256=dataset.digest), dataset


def create_study(slug: str, protocol: Protocol, datasets: QuerySet[Dataset], owner: User | None) -> Study:
    protocol, dataset = bound_to_data(protocol, datasets)
    with transaction.atomic():
        if slug in RESERVED_SLUGS or Study.objects.filter(slug__iexact=slug).exists():
            raise StudyError(f"The name {slug} is taken.")
        study = Study.objects.create(slug=slug, dataset=dataset, protocol=to_toml(protocol))
        if owner:
            Membership.objects.create(study=study, user=owner, role=Role.OWNER)
        log(study.pk, owner.username if owner else COMMAND_LINE, "Created the study")
    return study


def save_protocol(study: Study, protocol: Protocol, datasets: QuerySet[Dataset], actor: str) -> None:
    protocol, dataset = bound_to_data(protocol, datasets)
    before, after = (msgspec.structs.asdict(each) for each in (stored_protocol(study.protocol), protocol))
    changed = [field for field in after if after[field] != before[field] and field != "dataset_sha256"]
    with transaction.atomic():
        unchanged_draft = Study.objects.filter(pk=study.pk, state=State.DRAFT, protocol=study.protocol)
        if not unchanged_draft.update(protocol=to_toml(protocol), dataset=dataset):
            raise StudyError(
                "Nothing was saved: the study is no longer a draft, or was changed a moment ago."
            )
        if changed:
            log(study.pk, actor, f"Changed the protocol: {', '.join(changed)}")


def delete_study(study: Study, actor: str) -> None:
    with transaction.atomic():
        if Study.objects.select_for_update().get(pk=study.pk).cohorts.filter(kind=Kind.REAL).exists():
            raise StudyError("A study that has been opened cannot be deleted. Close it instead.")
        log(study.pk, actor, f"Deleted the study {study.slug}, with its pilots and simulations")
        study.delete()
