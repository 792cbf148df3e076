"""Printing what a run measured."""

from math import ceil

from benchmarks.load.participants import Tally
from benchmarks.load.usage import Usage


def percentiles(seconds: list[float]) -> str:
    if not seconds:
        return "none"
    ordered = sorted(seconds)
    shares = {"p50": 0.5, "p95": 0.95, "p99": 0.99, "max": 1}
    ranked = {name: ordered[ceil(share * len(ordered)) - 1] for name, share in shares.items()}
    return ", ".join(f"{name} {1000 * value:,.1f}" for name, value in ranked.items()) + " ms"


def with_total(amounts: dict[str, float], scale: float, digits: int, unit: str) -> str:
    parts = ", ".join(f"{role} {amount * scale:,.{digits}f}" for role, amount in amounts.items())
    return f"{sum(amounts.values()) * scale:,.{digits}f} {unit} ({parts})"


def show(label: str, text: str) -> None:
    print(f"  {label:<22}{text}", flush=True)


def show_run(title: str, tally: Tally, usage: Usage, lost: int) -> None:
    pages, own = len(tally.pages), usage.generator_cpu_seconds
    print(f"\n{title}: {pages / usage.seconds:,.1f} answered pages a second")
    show("answered", f"{pages:,} pages in {usage.seconds:.1f} s; {tally.finished:,} participants finished")
    show("a page", percentiles([seconds for _, seconds in tally.pages]))
    show("to first explanation", f"{percentiles(tally.waits)}; {tally.waiting_pages:,} waiting pages")
    show("servers' CPU", with_total(usage.cpu_seconds, 100 / usage.seconds, 0, "% of a core"))
    if pages:
        show("servers' CPU a page", with_total(usage.cpu_seconds, 1000 / pages, 2, "ms"))
        show(
            "generator's CPU",
            f"{100 * own / usage.seconds:.0f} % of a core, {1000 * own / pages:.2f} ms a page",
        )
    show("peak memory", with_total(usage.peak_bytes, 2**-20, 0, "MiB"))
    show("stored", f"{len(tally.answers) - lost:,} of {len(tally.answers):,} acknowledged answers")
    show("errors", f"{tally.errors.total():,}")
    for error, count in tally.errors.most_common(5):
        show("", f"{count:,} × {error}")
