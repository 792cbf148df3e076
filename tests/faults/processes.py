"""A server that a test can stop, kill, freeze and start again."""

import signal
from contextlib import ExitStack, contextmanager, suppress

import psutil

from tests.support.services import eventually


def send(number, processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Server:
    """`run` is a context manager that starts the process, waits until it is ready, and ends it."""

    def __init__(self, run):
        self.run, self.stack, self.process = run, ExitStack(), None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        if self.process is None:
            self.process = psutil.Process(self.stack.enter_context(self.run()).pid)

    def stop(self):
        self.stack.close()
        self.process = None

    @contextmanager
    def frozen(self):
        """A worker's children run on, so they end their tasks but get no more."""
        self.process.suspend()
        try:
            yield
        finally:
            self.process.resume()

    def kill(self, alone=False):
        """kill -9 of it and its children at one stroke, or of it alone. Either way, all must end."""
        self.process.suspend()  # so that it starts no child that would be missed
        family = [self.process, *self.process.children(recursive=True)]
        for number in (signal.SIGSTOP, signal.SIGKILL):
            send(number, [self.process] if alone else family)
        eventually(lambda: not any(map(is_alive, family)))
        self.stop()
