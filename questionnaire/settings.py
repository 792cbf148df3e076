"""Django's settings, from environment variables. See docs/running.md."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.utils.functional import lazy

from questionnaire.home import HOME, stored_secret

DATABASE_URL = os.environ.get("DATABASE_URL", "")
REDIS_URL = os.environ.get("REDIS_URL", "")
RECWHY_URL = os.environ.get("RECWHY_URL", "").rstrip("/")

DEBUG = False
GIVEN_SECRET = os.environ.get("RECWHY_SECRET_KEY", "")
if 0 < len(GIVEN_SECRET) < 32:
    raise SystemExit("RECWHY_SECRET_KEY is too short to be safe. Make one with: openssl rand -hex 32")
# Lazy, so that commands which sign nothing write nothing.
SECRET_KEY = GIVEN_SECRET or lazy(stored_secret, str)()

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if RECWHY_URL:
    public = urlsplit(RECWHY_URL)
    if public.scheme not in ("http", "https") or not public.hostname or public.path:
        raise SystemExit(f"RECWHY_URL must look like https://study.example.org, not {RECWHY_URL}")
    ALLOWED_HOSTS.append(public.hostname)
    CSRF_TRUSTED_ORIGINS = [RECWHY_URL.lower()]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = RECWHY_URL.startswith("https:")
if SESSION_COOKIE_SECURE:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = public.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]  # A health check does not come through the proxy.
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
# These ask for HSTS on subdomains, and for preloading. The subdomains may be other people's, without HTTPS.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "recwhy.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction that turns into a write fails at once when another writer is busy.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # FULL makes a committed answer survive a power cut. A withdrawn answer is overwritten.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "questionnaire",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "questionnaire.middleware.private_pages",
    "questionnaire.participant.shortcut.own_links_first",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    # Every view needs sign-in unless it says otherwise.
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    # These two read the body, so they come after whatever can refuse it unread.
    "questionnaire.middleware.ReadableForms",
    "django.middleware.csrf.CsrfViewMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "questionnaire.urls"

# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
PACKAGE = Path(__file__).parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 3600

LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "studies"
AUTH_PASSWORD_VALIDATORS: list[dict[str, Any]] = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", PASSWORD_BACKEND]
# Both together: by name alone anyone could lock a researcher out, and by address alone a whole campus.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "questionnaire.addresses.pseudonym_of"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_LOCKOUT_TEMPLATE = "dashboard/locked_out.html"

TIME_ZONE = "UTC"
USE_I18N = False

# With DEBUG off, Django would otherwise report errors by mail alone.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "questionnaire.logs.WithoutSecrets"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR", "handlers": []}},
}
