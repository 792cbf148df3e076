"""Settings for the tests. Whatever the shell says, they never touch a researcher's own data."""

import atexit
import os
import shutil
import tempfile

ON_POSTGRES = os.environ.get("RECWHY_TEST_DATABASE") == "postgres"

os.environ["RECWHY_HOME"] = tempfile.mkdtemp(prefix="recwhy-tests-")
atexit.register(shutil.rmtree, os.environ["RECWHY_HOME"], ignore_errors=True)
# conftest.py starts the server and fills in its port.
os.environ["DATABASE_URL"] = "postgres://postgres@127.0.0.1:1/postgres" if ON_POSTGRES else ""
os.environ["REDIS_URL"] = os.environ["RECWHY_URL"] = ""

from questionnaire.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not ON_POSTGRES:
    # A file, so that threads meet the locks that they meet in use.
    DATABASES["default"]["TEST"] = {"NAME": f"{os.environ['RECWHY_HOME']}/test.sqlite3"}  # noqa: F405
