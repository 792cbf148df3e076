"""SIGTERM, as a service manager sends it, lets the work in hand finish."""

import socket
from urllib.parse import urlencode, urlsplit

from tests.support import services
from tests.support.visitor import Visitor, second_last

# It outlasts the signal, because it waits for the test to say so.
HELD_JOB = """
import pathlib, time

def work(job, report_progress):
    pathlib.Path("started").touch()
    while not pathlib.Path("released").exists():
        time.sleep(0.05)
    return "whole"
"""
WORKER = """
from django.core.management import call_command
from questionnaire import tasks
from questionnaire.study.jobs import WORK
WORK["held"] = "held.work"
tasks.run_job.delay(Job.objects.create(kind="held", owner=User.objects.create(), arguments={}).pk)
call_command("worker")
"""


def is_refused(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_the_server_finishes_a_request_in_flight(install):
    site = install()
    with site.serve() as server:
        page = Visitor(f"{site.url}/s/films/").go_to("rate")
        body = urlencode(page.filled_in(second_last))
        with socket.create_connection(("127.0.0.1", site.port), timeout=60) as client:
            head = (
                f"POST {urlsplit(page.url).path} HTTP/1.1\r\nHost: 127.0.0.1\r\nExpect: 100-continue\r\n"
                f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
            )
            client.sendall(head.encode())
            reply = client.makefile("rb")
            assert reply.readline() + reply.readline() == b"HTTP/1.1 100 Continue\r\n\r\n"
            server.terminate()
            services.eventually(lambda: is_refused(site.port))
            client.sendall(body.encode())
            assert reply.readline().split()[1] in (b"200", b"302", b"303")
        assert server.wait(60) == 0
    assert site.python("print(Answer.objects.filter(step='rate').count())") == "1"


def test_a_worker_finishes_its_task(install):
    with services.redis() as redis_url:
        site = install(REDIS_URL=redis_url, PYTHONPATH=".")
        (site.folder / "held.py").write_text(HELD_JOB)
        site.run("migrate")
        with site.start("shell", "-c", WORKER) as worker:
            services.eventually((site.folder / "started").exists, seconds=120)
            worker.terminate()
            services.eventually(lambda: "Warm shutdown" in site.log("shell"))
            (site.folder / "released").touch()
            assert worker.wait(60) == 0
    assert site.python("print(Job.objects.get().result)") == '"whole"'
