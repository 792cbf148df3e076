import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connections
from django.urls import reverse
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from questionnaire.home import HOME
from questionnaire.management.commands._studies import DatabaseCommand
from questionnaire.models import State, Study
from questionnaire.study.first_start import account_key


class Command(DatabaseCommand):
    help = "Serve the studies and the dashboard. The first start opens the paper's study."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="(default: 8000)")
        parser.add_argument(
            "--host", default="127.0.0.1", help="the IP address to listen on (default: loopback)"
        )
        parser.add_argument("--processes", type=int, default=1, help="how many answer requests (default: 1)")

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        check_port_is_free(host, port)
        self.stdout.write(welcome(settings.RECWHY_URL or f"http://127.0.0.1:{port}"))
        self.stdout.flush()
        connections.close_all()
        Granian(
            "questionnaire.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            workers=processes,
            blocking_threads=min(8, 2 * (os.cpu_count() or 1) + 1),
            # This counts open connections, and a browser keeps its own open while its owner thinks.
            backpressure=8192,
            respawn_failed_workers=True,
            workers_kill_timeout=10,
            websockets=False,
            log_level=LogLevels.warning,
        ).serve()


def check_port_is_free(host: str, port: int) -> None:
    # Granian would share a port with another recwhy, and each would get half of the participants.
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Port {port} cannot be used: {error}. Choose another with --port or PORT=."
        ) from None


def welcome(address: str) -> str:
    links = [
        ("Participants", reverse("consent", args=[slug]))
        for slug in Study.objects.filter(state=State.OPEN).order_by("pk").values_list("slug", flat=True)
    ]
    links.append(("Dashboard", reverse("studies")))
    if key := account_key():
        links.append(("Create your account (works once)", reverse("first-account", args=[key])))
    lines = [f"  {label + ':':<34}{address}{path}" for label, path in links]
    data = "the database of DATABASE_URL" if settings.DATABASE_URL else HOME
    return "\n".join(
        ["recwhy is running. Stop it with Ctrl+C.", "", *lines, "", f"Answers are kept in {data}"]
    )
