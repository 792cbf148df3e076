"""The CPU time and memory of processes, each with its descendants."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Event, Thread

import psutil

SAMPLE_EVERY_SECONDS = 5


@dataclass
class Usage:
    seconds: float = 0
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    peak_bytes: dict[str, int] = field(default_factory=dict)
    generator_cpu_seconds: float = 0


def child_named(name: str) -> psutil.Process:
    return next(child for child in psutil.Process().children() if child.name() == name)


def family_total(parent: psutil.Process, amount: Callable[[psutil.Process], float]) -> float:
    total = 0
    for process in [parent, *parent.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += amount(process)
    return total


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system + times.children_user + times.children_system


def memory_bytes(process: psutil.Process) -> int:
    """The proportional set size, which counts once what forked processes share."""
    return process.memory_full_info().pss


@contextmanager
def measuring(servers: dict[str, psutil.Process]) -> Iterator[Usage]:
    usage, ended = Usage(), Event()

    def sample_memory() -> None:
        for role, server in servers.items():
            usage.peak_bytes[role] = max(usage.peak_bytes.get(role, 0), family_total(server, memory_bytes))

    def keep_sampling() -> None:
        while not ended.wait(SAMPLE_EVERY_SECONDS):
            sample_memory()

    before = {role: family_total(server, cpu_seconds) for role, server in servers.items()}
    Thread(target=keep_sampling, daemon=True).start()
    start, own_start = time.perf_counter(), time.process_time()
    try:
        yield usage
    finally:
        ended.set()
    usage.seconds, usage.generator_cpu_seconds = time.perf_counter() - start, time.process_time() - own_start
    usage.cpu_seconds = {
        role: family_total(each, cpu_seconds) - before[role] for role, each in servers.items()
    }
    sample_memory()
