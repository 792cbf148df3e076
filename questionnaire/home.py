"""The data folder, which holds the SQLite file and the generated secret."""

import os
import secrets
from functools import cache
from pathlib import Path

from filelock import FileLock

HOME = Path(os.environ.get("RECWHY_HOME") or "~/.recwhy").expanduser().resolve()


def create_home() -> None:
    HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Left to itself, SQLite makes a file that every account on the machine can read.
    os.umask(0o077)


@cache
def stored_secret() -> str:
    path = HOME / "secret"
    with FileLock(HOME / "secret.lock"):
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.write_text(secrets.token_urlsafe(48))
            draft.replace(path)
    return path.read_text().strip()
