"""What the commands that use the database share."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.core.validators import validate_slug
from django.db import OperationalError

from questionnaire.models import Study
from questionnaire.study.designs import Design, design_of
from questionnaire.study.first_start import prepare_database

LONGEST_NAME = 50


class DatabaseCommand(BaseCommand):
    """Brings the database up to date first, so that any command can be the first one run."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            prepare_database()
        except OperationalError as error:
            raise CommandError(f"The database cannot be reached: {error}") from None
        return super().execute(*args, **options)


def study_named(slug: str) -> Study:
    study = Study.objects.filter(slug=slug).first()
    if study is None:
        known = ", ".join(Study.objects.order_by("slug").values_list("slug", flat=True))
        raise CommandError(f"There is no study named {slug}. The studies are: {known}.")
    return study


def design_named(slug: str, cohort: str) -> Design:
    cohorts = dict(study_named(slug).cohorts.order_by("pk").values_list("name", "pk"))
    if cohort not in cohorts:
        raise CommandError(
            f"{slug} has no {cohort} participants yet. Its cohorts are: {', '.join(cohorts) or 'none'}."
        )
    return design_of(cohorts[cohort])


def checked_name(name: str) -> str:
    try:
        validate_slug(name)
    except ValidationError:
        raise CommandError(
            f"A name may hold only letters, digits, - and _, so “{name}” will not do."
        ) from None
    if len(name) > LONGEST_NAME:
        raise CommandError(f"A name may have at most {LONGEST_NAME} characters.")
    return name
