from questionnaire.models import LogEntry

COMMAND_LINE = "(command line)"
THE_PARTICIPANT = "(the participant)"


def log(study_id: int, actor: str, action: str) -> None:
    LogEntry.objects.create(study_id=study_id, actor=actor, action=action)


def cause_of(error: Exception) -> str:
    """For the dashboard, when background work fails."""
    return f"{type(error).__name__}: {error}"
