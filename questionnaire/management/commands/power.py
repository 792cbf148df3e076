import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management import BaseCommand, CommandError, CommandParser

from analysis.results import MEASURES

if TYPE_CHECKING:
    from analysis.power import Plan


class Command(BaseCommand):
    help = "Say how many participants it takes to detect a difference between two styles. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--effect", type=float, metavar="DZ", help="the mean of paired differences, divided by their SD"
        )
        parser.add_argument("--styles", type=int, help="how many styles each participant sees (default: 6)")
        parser.add_argument("--pilot", type=Path, metavar="FILE", help="a response table to take the SD from")
        parser.add_argument("--measure", help=f"with --pilot: one of {', '.join(MEASURES)}")
        parser.add_argument(
            "--difference", type=float, help="with --pilot: the smallest that matters, in the measure's units"
        )
        parser.add_argument("--power", type=float, default=0.8, help="the chance to detect it (default: 0.8)")
        parser.add_argument("--alpha", type=float, default=0.05, help="the test's level (default: 0.05)")
        parser.add_argument("--json", action="store_true", help="print the plan as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        plan = make_plan(options, self.stderr.write)
        self.stdout.write(json.dumps(asdict(plan), indent=2) if options["json"] else describe(plan))


def make_plan(options: dict[str, Any], warn: Callable[[str], None]) -> "Plan":
    from analysis.power import PowerError, plan_from_effect, plan_from_pilot

    from ._responses import read_responses, refusal

    given = {name for name in ("effect", "pilot", "measure", "difference") if options[name] is not None}
    design = {name: options[name] for name in ("styles", "power", "alpha") if options[name] is not None}
    try:
        if given == {"effect"}:
            return plan_from_effect(options["effect"], **design)
        if given == {"pilot", "measure", "difference"}:
            table = read_responses(options["pilot"], warn)
            return plan_from_pilot(table, options["measure"].lower(), options["difference"], **design)
    except PowerError as error:
        raise refusal(error) from None
    raise CommandError("Give either --effect, or all of --pilot, --measure and --difference.")


def describe(plan: "Plan") -> str:
    lines = [plan.sentence, "", "Participants   Power"]
    for participants, power in plan.curve:
        shown = f"{power:.1%}" if power < 0.999 else ">99.9%"
        lines.append(f"{participants:>12,}{shown:>8}{'  <- planned' * (participants == plan.participants)}")
    if plan.styles > 2:
        lines += ["", f"The repeated-measures ANOVA alone would need about {plan.anova_participants:,}."]
    return "\n".join(lines)
