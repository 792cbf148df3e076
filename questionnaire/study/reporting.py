"""When reports are made, and making them."""

import logging
from datetime import datetime, timedelta

import msgspec
from django.db.models import Exists, OuterRef
from django.utils import timezone

from analysis.settings import Settings
from questionnaire.models import Cohort, Occasion, Report, Study
from questionnaire.study.designs import design_of
from questionnaire.study.exports import finishers, response_table
from questionnaire.study.methods import methods_paragraph

logger = logging.getLogger(__name__)

# Several times what the largest study takes, so that a report still being built is not sent again.
RESEND_AFTER = timedelta(minutes=3)
# Charts load from the report's own address, so an open page needs it to stay for a while.
KEEP_OUTDATED_FOR = timedelta(days=1)


def settings_of(study: Study) -> Settings:
    return msgspec.convert(study.analysis_settings, Settings)


def change_settings(study: Study, settings: Settings) -> None:
    """Later reports use them; stored ones keep theirs."""
    study.analysis_settings = msgspec.to_builtins(settings)
    study.save(update_fields=["analysis_settings"])


def draft_report(study: Study, cohort: str, occasion: Occasion, as_of: datetime) -> Report:
    return Report(
        study=study,
        cohort=cohort,
        occasion=occasion,
        as_of=as_of,
        participants=finishers(design_of(study.pk), cohort, as_of).count(),
        settings=msgspec.to_builtins(settings_of(study)),
    )


def order_report(study: Study, cohort: str) -> Report:
    report = draft_report(study, cohort, Occasion.REQUESTED, timezone.now())
    report.save()
    return report


def live_report(study: Study, cohort: str) -> tuple[Report, bool]:
    """The report on everyone who has finished, and whether it was ordered just now."""
    wanted = draft_report(study, cohort, Occasion.LIVE, timezone.now())
    latest = study.reports.filter(cohort=cohort, occasion=Occasion.LIVE).order_by("pk").last()
    if latest:
        is_current = (latest.participants, latest.settings) == (wanted.participants, wanted.settings)
        # While one is on its way, a busy study would otherwise order another with every look.
        if is_current or not (latest.built_at or latest.error):
            return latest, False
    wanted.save()
    return wanted, True


def order_nightly_reports() -> list[int]:
    """Order a report as of last midnight, wherever someone has finished since the one before."""
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    ordered = []
    for study in Study.objects.only("analysis_settings"):
        for cohort in Cohort.values:
            nightly = study.reports.filter(cohort=cohort, occasion=Occasion.NIGHTLY)
            covered = nightly.order_by("as_of").values_list("participants", flat=True).last() or 0
            draft = draft_report(study, cohort, Occasion.NIGHTLY, midnight)
            if draft.participants > covered:
                # Another scheduler may be doing the same: the unique constraint keeps one.
                Report.objects.bulk_create([draft], ignore_conflicts=True)
                ordered.append(nightly.values_list("pk", flat=True).get(as_of=midnight))
    return ordered


def overdue_reports() -> list[int]:
    """The reports to send again, which count as sent from now."""
    now = timezone.now()
    overdue = Report.objects.filter(built_at=None, sent_at__lte=now - RESEND_AFTER)
    ids = list(overdue.values_list("pk", flat=True))
    Report.objects.filter(pk__in=ids).update(sent_at=now)
    return ids


def discard_outdated_results() -> None:
    live = Report.objects.filter(occasion=Occasion.LIVE)
    successors = live.filter(
        study=OuterRef("study"),
        cohort=OuterRef("cohort"),
        pk__gt=OuterRef("pk"),
        built_at__lte=timezone.now() - KEEP_OUTDATED_FOR,
    )
    live.filter(Exists(successors)).delete()


def build_report(report_id: int) -> None:
    """Build it, unless it is built. A failure is kept for the dashboard, and the sweep tries again."""
    from analysis.report import analyze

    owed = Report.objects.filter(pk=report_id, built_at=None)
    report = owed.first()
    if report is None:
        return
    try:
        design = design_of(report.study_id)
        table = response_table(design, finishers(design, report.cohort, report.as_of))
        results = analyze(table, msgspec.convert(report.settings, Settings))
        owed.update(
            results=msgspec.json.encode(results).decode(),
            methods=methods_paragraph(design, report.cohort, report.as_of),
            participants=results.participants,
            error="",
            built_at=timezone.now(),
        )
    except Exception as error:
        logger.exception("Report %s could not be built.", report_id)
        owed.update(error=f"{type(error).__name__}: {error}")
