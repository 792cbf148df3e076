"""What each of `recwhy serve`'s processes loads."""

import gc
import os
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from threading import Thread

from django.core.wsgi import get_wsgi_application

application = get_wsgi_application()

from questionnaire import background  # noqa: E402  (models import only once Django is set up)

background.start()
# What is loaded by now lives as long as the process, so the garbage collector need not revisit it.
gc.freeze()


def end_with(server: BaseProcess) -> None:
    """After a kill -9 of `recwhy serve`, an orphan would hold the port against the next one."""
    server.join()
    os._exit(1)


if parent := parent_process():
    Thread(target=end_with, args=[parent], daemon=True).start()
