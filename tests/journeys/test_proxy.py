"""A public installation: HTTPS, behind nginx with the configuration that we ship."""

import http.client
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
import requests

from tests.support import services
from tests.support.browser import PASSWORD, create_account, go_on
from tests.support.installation import Installation
from tests.support.visitor import Visitor

CONFIGURATION = Path(__file__).parents[2] / "deploy" / "nginx.conf"
SECRET = "0123456789abcdef" * 4
UPLOAD = "/dashboard/datasets/uploads/new/"


def configure_nginx(folder, public_port, own_port):
    certificate = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=a"
    )
    command = [*certificate.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    site = CONFIGURATION.read_text()
    for theirs, ours in {
        "/etc/letsencrypt/live/study.example.org": str(folder),
        "127.0.0.1:8000": f"127.0.0.1:{own_port}",
        "listen 443": f"listen 127.0.0.1:{public_port}",
        "listen 80;": f"listen 127.0.0.1:{services.free_port()};",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    spools = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    frame = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{frame} http {{ access_log off; {spools}\n{site} }}")


@pytest.fixture(scope="module")
def public(install):
    nginx, port = services.program("nginx", also_in=["/usr/sbin"]), services.free_port()
    site = install(RECWHY_URL=f"https://127.0.0.1:{port}", RECWHY_SECRET_KEY=SECRET)
    site.public, site.public_port = site.env["RECWHY_URL"], port
    site.certificate = str(site.folder / "fullchain.pem")
    with site.serve():
        configure_nginx(site.folder, port, site.port)
        with services.running([nginx, "-p", site.folder, "-c", "nginx.conf", "-e", "stderr"]):
            services.eventually(lambda: socket.create_connection(("127.0.0.1", port))).close()
            yield site
    assert "Traceback" not in site.log("serve")


def test_the_deployment_check_is_clean(public):
    assert public.run("check", "--deploy") == "System check identified no issues (2 silenced).\n"


def test_a_given_secret_replaces_the_stored_one_unless_it_is_short(public, tmp_path):
    assert not (public.home / "secret").exists()
    assert (
        "RECWHY_SECRET_KEY is too short"
        in Installation(tmp_path, RECWHY_SECRET_KEY="x").attempt("check").stderr
    )


def test_plain_http_answers_only_the_health_check(public):
    assert requests.get(f"{public.url}/healthz", allow_redirects=False).text == "ok\n"
    moved = requests.get(f"{public.url}/s/films/?id=7", allow_redirects=False)
    assert (moved.status_code, moved.headers["Location"]) == (301, f"{public.public}/s/films/?id=7")
    secure = requests.get(f"{public.public}/s/films/", verify=public.certificate)
    assert secure.headers["Strict-Transport-Security"] == "max-age=31536000"


def test_a_refused_host_logs_one_line(public):
    before = public.log("serve")
    assert requests.get(f"{public.url}/healthz", headers={"Host": "other.example"}).status_code == 400
    [line] = public.log("serve").removeprefix(before).splitlines()
    assert "Invalid HTTP_HOST header: 'other.example'" in line


@pytest.mark.parametrize("path", ["/s/films/", "/dashboard/sign-in/", UPLOAD])
def test_a_large_body_is_refused_before_it_is_sent(public, path):
    trust = ssl.create_default_context(cafile=public.certificate)
    connection = http.client.HTTPSConnection("127.0.0.1", public.public_port, context=trust, timeout=60)
    headers = {"Content-Length": "50000000", "Content-Type": "multipart/form-data; boundary=x"}
    connection.request("POST", path, b"--x", headers)
    assert connection.getresponse().status == 413
    connection.close()


def test_a_body_of_unknown_length_is_not_taken_for_an_empty_form(public):
    headers = {"Transfer-Encoding": "chunked", "X-Forwarded-Proto": "https"}
    connection = http.client.HTTPConnection("127.0.0.1", public.port, timeout=60)
    connection.request("POST", "/s/films/", headers=headers)
    assert connection.getresponse().status == 411
    connection.close()


def test_a_forged_address_does_not_lift_the_limit_on_signing_in(public):
    url, token = f"{public.public}/dashboard/sign-in/", "a" * 32

    def guess(**headers):
        form = {"username": "nobody", "password": "wrong", "csrfmiddlewaretoken": token}
        headers |= {"Origin": public.public, "Cookie": f"csrftoken={token}"}
        return requests.post(url, form, headers=headers, verify=public.certificate).status_code

    assert [guess(**{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(6)] == [200] * 4 + [429] * 2


def test_a_participant_finishes_and_a_researcher_signs_in_and_uploads(public, browser, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", public.certificate)
    assert Visitor(f"{public.public}/s/films/").go_to("done").url.startswith(f"{public.public}/p/")

    page = browser.new_context(ignore_https_errors=True).new_page()
    create_account(page, public.account_link())
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Username").fill("researcher")
    page.get_by_label("Password").fill(PASSWORD)
    go_on(page)
    page.goto(f"{public.public}/dashboard/studies/films/real/participants/")
    assert page.get_by_role("cell", name="Finished", exact=True).count() == 1
    assert {cookie["secure"] for cookie in page.context.cookies()} == {True}

    page.goto(public.public + UPLOAD)
    larger_than_a_form = {"name": "r.zip", "mimeType": "application/zip", "buffer": b"x" * 4_000_000}
    page.locator('[name="ratings"]').set_input_files(larger_than_a_form)
    go_on(page)
    assert page.url == f"{public.public}/dashboard/datasets/uploads/1/"
