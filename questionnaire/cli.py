"""The `recwhy` command."""

import io
import os
import sys

from django.core.management import execute_from_command_line

from questionnaire.home import create_home

COMMANDS_WITHOUT_DATA = {"analyze", "multicriteria", "power", "help", "--help", "-h", "--version"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "questionnaire.settings"
    if sys.argv[1:] and sys.argv[1] not in COMMANDS_WITHOUT_DATA:
        create_home()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An export is the same bytes whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        execute_from_command_line()
    except BrokenPipeError:
        os._exit(1)  # The reader has left, as `head` does. A normal exit would try to write again.
