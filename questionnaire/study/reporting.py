"""When reports are made, and making them."""

import logging
from datetime import datetime, timedelta

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from analysis.settings import Settings
from questionnaire.models import Cohort, Occasion, Report
from questionnaire.study.cohorts import finishers
from questionnaire.study.designs import design_of
from questionnaire.study.exports import response_table
from questionnaire.study.log import cause_of, log
from questionnaire.study.methods import methods_paragraph
from questionnaire.study.snapshot import snapshot

logger = logging.getLogger(__name__)

# Several times what the largest study takes, so that a report still being built is not sent again.
RESEND_AFTER = timedelta(minutes=3)
# Charts load from the report's own address, so an open page needs it to stay for a while.
KEEP_OUTDATED_FOR = timedelta(days=1)


def settings_of(cohort_id: int) -> Settings:
    """The protocol's weights, until the researcher tries others."""
    chosen = Cohort.objects.values_list("analysis_settings", flat=True).get(pk=cohort_id)
    return msgspec.convert({"weights": design_of(cohort_id).protocol.weights} | chosen, Settings)


def change_settings(cohort_id: int, settings: Settings, actor: str) -> None:
    """This cohort's later reports use them; stored ones keep theirs."""
    cohort = Cohort.objects.only("study", "name").get(pk=cohort_id)
    cohort.analysis_settings = msgspec.to_builtins(settings)
    cohort.save(update_fields=["analysis_settings"])
    weights = ", ".join(f"{aim} {weight:g}" for aim, weight in settings.weights.items())
    log(
        cohort.study_id,
        actor,
        f"Set the {cohort.name} cohort's fuzzy evaluation to {settings.operator}: {weights}",
    )


def draft_report(cohort_id: int, occasion: Occasion, as_of: datetime) -> Report:
    return Report(
        cohort_id=cohort_id,
        occasion=occasion,
        as_of=as_of,
        participants=finishers(cohort_id, as_of).count(),
        settings=msgspec.to_builtins(settings_of(cohort_id)),
    )


def order_report(cohort_id: int) -> Report:
    report = draft_report(cohort_id, Occasion.REQUESTED, timezone.now())
    report.save()
    return report


def live_report(cohort_id: int) -> Report:
    """The report on everyone who has finished. It may not be built yet."""
    wanted = draft_report(cohort_id, Occasion.LIVE, timezone.now())
    latest = Report.objects.filter(cohort=cohort_id, occasion=Occasion.LIVE).order_by("pk").last()
    if latest and latest.settings == wanted.settings:
        # A large report takes a while, and a busy study would outdate each one before anyone saw it.
        is_on_its_way = not (latest.built_at or latest.error)
        took = latest.built_at - latest.as_of if latest.built_at else timedelta()
        is_fresh = took > timedelta(seconds=3) and wanted.as_of - latest.as_of < took + timedelta(minutes=1)
        if latest.participants == wanted.participants or is_on_its_way or is_fresh:
            return latest
    wanted.save()
    return wanted


def order_nightly_reports() -> None:
    """Order a report as of last midnight, wherever someone has finished since the one before."""
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    for cohort_id in Cohort.objects.values_list("pk", flat=True):
        nightly = Report.objects.filter(cohort=cohort_id, occasion=Occasion.NIGHTLY)
        previous = nightly.order_by("as_of").values_list("as_of", flat=True).last()
        finished = finishers(cohort_id, midnight)
        if (finished.filter(finished_at__gt=previous) if previous else finished).exists():
            # Another scheduler may be doing the same: the unique constraint keeps one.
            Report.objects.bulk_create(
                [draft_report(cohort_id, Occasion.NIGHTLY, midnight)], ignore_conflicts=True
            )


def unclaimed_reports() -> QuerySet[Report]:
    return Report.objects.filter(
        Q(sent_at=None) | Q(sent_at__lte=timezone.now() - RESEND_AFTER), built_at=None
    )


def claim(report_id: int) -> bool:
    """Say whether it falls to the caller to have this report built."""
    return bool(unclaimed_reports().filter(pk=report_id).update(sent_at=timezone.now()))


def claim_overdue_reports() -> list[int]:
    return [pk for pk in unclaimed_reports().values_list("pk", flat=True) if claim(pk)]


def discard_outdated_results() -> None:
    live = Report.objects.filter(occasion=Occasion.LIVE)
    successors = live.filter(
        cohort=OuterRef("cohort"), pk__gt=OuterRef("pk"), built_at__lte=timezone.now() - KEEP_OUTDATED_FOR
    )
    live.filter(Exists(successors)).delete()


def build_report(report_id: int) -> None:
    """Build it, unless it is built. A failure is kept for the dashboard, and the sweep tries again."""
    from analysis.report import analyze

    report = Report.objects.filter(pk=report_id, built_at=None).first()
    if report is None:
        return
    # If someone withdraws from here on, these numbers may include them and must not be stored.
    owed = Report.objects.filter(pk=report_id, built_at=None, withdrawals=report.withdrawals)
    try:
        design, settings = design_of(report.cohort_id), msgspec.convert(report.settings, Settings)
        with snapshot():
            finished = finishers(report.cohort_id, report.as_of)
            table, count = response_table(design, finished), finished.count()
            methods = methods_paragraph(design, report.as_of, settings)
        results = msgspec.json.encode(analyze(table, settings)).decode()
        owed.update(results=results, methods=methods, participants=count, error="", built_at=timezone.now())
    except Exception as error:
        logger.exception("Report %s could not be built.", report_id)
        owed.update(error=cause_of(error))
