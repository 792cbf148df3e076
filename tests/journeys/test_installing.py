"""recwhy as pip installs it, away from the checkout."""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.support import installation, researcher
from tests.support.services import program
from tests.support.visitor import Visitor

ROOT = Path(__file__).parents[2]
PACKAGES = ["analysis", "questionnaire", "recommender"]
# The build backend is pinned with the test tools, so pip needs no network.
BUILD = ["--no-deps", "--no-build-isolation"]
TABS = ["real", "design", "recruitment", "team", "real/participants", "real/reports", "real/exports"]


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def copy_of_the_sources(folder):
    """Only what .dockerignore lets into the image, which is thereby shown to be enough."""
    folder.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def wheel(sources, python):
    run(python, "-m", "pip", "wheel", *BUILD, sources, cwd=sources.parent)
    return next(sources.parent.glob("recwhy-*.whl"))


def git_address(sources, python):
    git = [program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    shutil.copy(ROOT / ".gitignore", sources)
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *arguments, cwd=sources)
    return f"git+{sources.as_uri()}"


def environment_without_recwhy(folder):
    """It borrows this one's libraries. Python skips a borrowed folder's .pth files, and so the checkout."""
    venv.create(folder, symlinks=True)
    (next(folder.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "python"


@pytest.mark.slow
@pytest.mark.parametrize("package", [wheel, git_address])
def test_an_installed_copy_runs_the_study_and_the_dashboard(package, tmp_path, monkeypatch):
    python = environment_without_recwhy(tmp_path / "venv")
    sources = copy_of_the_sources(tmp_path / "sources")
    run(python, "-m", "pip", "install", "--ignore-installed", *BUILD, package(sources, python), cwd=tmp_path)
    shutil.rmtree(sources)
    monkeypatch.setattr(installation, "RECWHY", python.with_name("recwhy"))
    site = installation.Installation(tmp_path, PYTHONPATH="")

    places = site.python(
        "from questionnaire.settings import ASSETS\n"
        f"print(ASSETS, *(__import__(name).__file__ for name in {PACKAGES}), sep='\\n')"
    )
    assert [Path(place).is_relative_to(tmp_path / "venv") for place in places.splitlines()] == [True] * 4

    with site.serve():
        visitor = Visitor(f"{site.url}/s/films/")
        pages = [visitor.page.html, visitor.go_to("done").html]
        session = researcher.create_account(site.account_link())
        pages.append(researcher.wait_for_results(session, site.url))
        links = {f"/dashboard/studies/films/{tab}/" for tab in TABS} | {"/dashboard/datasets/"}
        for tag in BeautifulSoup("".join(pages), "html.parser").select("link[href], [src], a[download]"):
            links.add(tag.get("src") or tag["href"])
        assert {"/static/participant.css", "/static/dashboard.css"} <= {link.split("?")[0] for link in links}
        broken = [link for link in links if link[0] == "/" and not session.get(site.url + link).ok]
        assert broken == []
    assert len(site.export("films")) == 6
    assert "Traceback" not in site.log("serve")


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


def test_every_library_that_the_code_imports_is_a_declared_dependency():
    def plain(requirement):
        return re.match(r"[\w.-]+", requirement).group().lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared, providers = set(map(plain, project["dependencies"])), packages_distributions()
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    libraries = {name for path in paths for name in imported_names(path)}
    libraries -= {*sys.stdlib_module_names, *PACKAGES}
    assert "django" in libraries
    assert [name for name in libraries if declared.isdisjoint(map(plain, providers.get(name, [])))] == []
