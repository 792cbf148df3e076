from questionnaire.models import LogEntry

COMMAND_LINE = "(command line)"
THE_PARTICIPANT = "(the participant)"


def log(study_id: int, actor: str, action: str) -> None:
    LogEntry.objects.create(study_id=study_id, actor=actor, action=action)
