"""docker-compose.yml, read and then acted out without containers."""

import os
import re
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from tests.support import researcher, services
from tests.support.installation import RECWHY, Installation
from tests.support.visitor import Visitor

ROOT = Path(__file__).parents[2]
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
OURS = ["web", "worker", "scheduler"]


def test_only_the_web_port_is_published_and_only_on_loopback():
    published = {name: service["ports"] for name, service in SERVICES.items() if "ports" in service}
    assert published == {"web": ["127.0.0.1:8000:8000"]}


def test_every_service_has_a_health_check_and_restarts():
    for service in SERVICES.values():
        assert service["healthcheck"]["test"][0] in ("CMD", "CMD-SHELL")
        assert service["restart"] == "unless-stopped"


def test_the_answers_and_the_shared_secret_are_on_volumes():
    home = re.search(r"RECWHY_HOME=(\S+)", (ROOT / "Dockerfile").read_text()).group(1)
    assert [SERVICES[name]["volumes"] for name in OURS] == [[f"home:{home}"]] * 3
    assert SERVICES["postgres"]["volumes"] == ["postgres:/var/lib/postgresql/data"]
    assert set(COMPOSE["volumes"]) == {"home", "postgres"}


def test_no_password_has_a_default():
    secrets = [
        value.split(":?")[0]
        for service in SERVICES.values()
        for name, value in service.get("environment", {}).items()
        if re.search("PASSWORD|SECRET", name)
    ]
    assert secrets == ["${POSTGRES_PASSWORD"] * 4


@pytest.mark.slow
def test_its_commands_run_the_study_and_pass_their_health_checks(tmp_path, postgres_port):
    with services.connect(postgres_port) as connection:
        connection.autocommit = True
        user = SERVICES["postgres"]["environment"]["POSTGRES_USER"]
        connection.cursor().execute(f"CREATE USER {user}")
        connection.cursor().execute(f"CREATE DATABASE {user} OWNER {user}")
    site = Installation(tmp_path, PATH=f"{RECWHY.parent}{os.pathsep}{os.environ['PATH']}")

    def here(text):
        """As Compose would fill it in, but with this machine's addresses."""
        text = re.sub(r"\$\{POSTGRES_PASSWORD:\?.*\}", "a test password", text)
        text = re.sub(r"\$\{\w+:-(.*)\}", r"\1", text).replace("$$", "$")
        text = text.replace("@postgres/", f"@127.0.0.1:{postgres_port}/").replace("redis://redis", redis_url)
        return text.replace("0.0.0.0", "127.0.0.1").replace(":8000", f":{site.port}")

    def place_of(name):
        environment = {key: here(value) for key, value in SERVICES[name]["environment"].items()}
        return {"env": site.env | environment, "cwd": tmp_path}

    def is_healthy(name):
        kind, *command = map(here, SERVICES[name]["healthcheck"]["test"])
        check = subprocess.run(command, shell=kind == "CMD-SHELL", capture_output=True, **place_of(name))
        return check.returncode == 0

    def start(name):
        command = [*map(here, SERVICES[name]["command"]), *([f"--port={site.port}"] * (name == "web"))]
        log = stack.enter_context((tmp_path / f"{command[1]}.log").open("w"))
        return stack.enter_context(services.running(command, stdout=log, stderr=log, **place_of(name)))

    with services.redis() as redis_url, ExitStack() as stack:
        processes = [start(name) for name in OURS]
        for name in ("web", "worker"):
            services.eventually(lambda name=name: is_healthy(name), seconds=180)
        Visitor(f"{site.url}/s/films/").go_to("done")
        session = researcher.create_account(site.account_link())
        researcher.wait_for_results(session, site.url)
        services.eventually(lambda: ">Running<" in session.get(f"{site.url}/dashboard/status/").text, 120)
        assert is_healthy("scheduler")
        assert "build_report" in site.log("worker")

        session.close()
        for process in processes:
            process.terminate()
        assert [process.wait(60) for process in processes] == [0, 0, 0]
        site.env = place_of("web")["env"]
        site.python("Heartbeat.objects.update(at='2026-01-01 00:00+00:00')")
        assert [name for name in OURS if is_healthy(name)] == []
    assert not (site.home / "recwhy.sqlite3").exists()
