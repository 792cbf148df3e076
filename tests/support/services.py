"""Real servers that live as long as a test needs them, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psycopg2
import pytest


def program(*names, also_in=()):
    path = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.skip(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def eventually(check, seconds=60):
    """The first truthy result of `check`. A refused connection counts as not yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError, psycopg2.OperationalError):
            if result := check():
                return result
        time.sleep(0.05)
    raise TimeoutError(f"Still not true after {seconds} s: {check}")


@contextmanager
def running(command, stop_with=signal.SIGTERM, **options):
    process = subprocess.Popen(command, start_new_session=True, **options)
    try:
        yield process
    finally:
        process.send_signal(stop_with)
        with suppress(subprocess.TimeoutExpired):
            process.wait(15)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def connect(port):
    return closing(psycopg2.connect(host="127.0.0.1", port=port, user="postgres"))


@contextmanager
def postgres_files():
    """Gives a port, and a function that runs Postgres there, each time on the same data."""
    initdb = Path(program("initdb", also_in=Path("/usr/lib/postgresql").glob("*/bin"))).resolve()
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        # Postgres refuses to run as root.
        options = {"cwd": folder, "user": "postgres" if os.geteuid() == 0 else None}
        if options["user"]:
            shutil.chown(folder, options["user"])
        create = [initdb, "-D", folder, "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **options)
        start = [initdb.with_name("postgres"), "-D", folder, "-p", str(port), "-h", "127.0.0.1", "-k", folder]

        @contextmanager
        def server():
            with running(start, stop_with=signal.SIGINT, stderr=subprocess.DEVNULL, **options) as process:
                eventually(lambda: connect(port)).thing.close()
                yield process

        yield port, server


@contextmanager
def postgres():
    with postgres_files() as (port, server), server():
        yield port


def new_database(port):
    name = f"test_{uuid4().hex}"
    with connect(port) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name}")
    return f"postgres://postgres@127.0.0.1:{port}/{name}"


@contextmanager
def redis_server(port):
    start = [program("redis-server"), "--port", str(port), "--bind", "127.0.0.1", "--save", ""]
    with running(start, stdout=subprocess.DEVNULL) as process:
        eventually(lambda: socket.create_connection(("127.0.0.1", port))).close()
        yield process


@contextmanager
def redis():
    port = free_port()
    with redis_server(port):
        yield f"redis://127.0.0.1:{port}"
