import logging
import re

# Participants' tokens, invitations and the first account's key all look like this.
SECRET = re.compile(r"\b[0-9a-f]{32}\b")


class WithoutSecrets(logging.Formatter):
    """Blanks secrets wherever they turn up: in an address, a traceback or a database's error."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):
            record.exc_info = None  # A refused request is no fault of ours, and its one line says why.
        return SECRET.sub("[secret]", super().format(record))
