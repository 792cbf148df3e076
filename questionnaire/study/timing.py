"""How long a rating from the explanation alone took."""

import msgspec
from django.utils import timezone

from questionnaire.models import Answer, Trial


class Timing(msgspec.Struct, frozen=True):
    browser_seconds: float | None  # from first paint to the final choice
    server_seconds: float | None  # from first serving the page to receiving its answer
    hidden: bool
    reloaded: bool

    @property
    def seconds(self) -> float | None:
        """The time to analyse. The server's never stands in for it, since that includes the network."""
        return None if self.hidden or self.reloaded else self.browser_seconds


def mark_shown(trial: Trial) -> bool:
    """Note that the explanation is being served, and say whether this is the first time."""
    return bool(Trial.objects.filter(pk=trial.pk, first_shown_at=None).update(first_shown_at=timezone.now()))


def seconds_since_shown(trial: Trial) -> float | None:
    if trial.first_shown_at is None:
        return None
    return round((timezone.now() - trial.first_shown_at).total_seconds(), 3)


def timing_of(answer: Answer | None) -> Timing | None:
    return msgspec.convert(answer.timing, Timing) if answer else None
