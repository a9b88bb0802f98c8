"""Django's settings. Everything that varies between installs comes from the environment: see docs/running.md."""

import hashlib
import os
import secrets
from datetime import timedelta
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from platformdirs import user_data_path

from campaign import databases, hosting

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel keeps `templates` and `static` inside the package, and a checkout beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(os.environ.get("ANDANZAS_DATA_DIR") or user_data_path("andanzas", appauthor=False))
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def _secret_key() -> str:
    path = DATA_DIR / "secret_key"
    if not path.exists() or not path.read_text():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text()


SECRET_KEY = os.environ.get("ANDANZAS_SECRET_KEY") or _secret_key()
_CHOSEN_URL = hosting.public_url()
DEBUG = hosting.debug(_CHOSEN_URL)
PUBLIC_URL = _CHOSEN_URL or hosting.network_url()
CSRF_TRUSTED_ORIGINS = [_CHOSEN_URL] if _CHOSEN_URL else []
ALLOWED_HOSTS = hosting.allowed_hosts(_CHOSEN_URL)

# An HTTPS address means a proxy in front, which says how each request came and from where: see docs/hosting.md.
BEHIND_PROXY = _CHOSEN_URL.startswith("https://")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_PROXY else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = BEHIND_PROXY
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 60 * 60 * 24 * 365 if BEHIND_PROXY else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_PROXY

GAMES = ["ryuutama", "persona", "dodecaedro", "homebrew"]  # each is a package in campaign/games/

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "axes",
    "campaign.accounts",
    "campaign.core",
    "campaign.prose",
    "campaign.catalogues",
    "campaign.characters",
    "campaign.journeys",
    "campaign.combats",
    "campaign.journal",
    "campaign.journal.random_tables",
    "campaign.journal.calendar",
    "campaign.journeys.towns",
    "campaign.adventures",
    "campaign.play_by_post.orders",
    "campaign.play_by_post.checks",
    "campaign.journal.threads",
    "campaign.journal.handouts",
    "campaign.maps",
    "campaign.notifications",
    "campaign.exchange.book",
    "campaign.forecasts",
    "campaign.table",
    "campaign.table.television",
]
MIDDLEWARE = [
    "campaign.limits.middleware.HostMiddleware",
    "campaign.server.static_files.fewer_headers",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.limits.middleware.PolicyMiddleware",
    "campaign.server.backups.outages.OutageMiddleware",
    "campaign.notifications.courier.CourierMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.accounts.middleware.ReaderMiddleware",
    "campaign.limits.middleware.LimitsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "campaign.accounts.middleware.SignInMiddleware",
    "campaign.core.middleware.SavedDraftMiddleware",
    "campaign.table.middleware.VisitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "campaign.table.middleware.OneWriterMiddleware",
]
ROOT_URLCONF = "campaign.urls"
WSGI_APPLICATION = "campaign.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "campaign.core.templatetags.andanzas",
                "campaign.core.templatetags.fragments",
                "campaign.journal.templatetags.prose",
                "campaign.table.templatetags.odds",
            ],
        },
    }
]
FORM_RENDERER = "campaign.core.forms.Renderer"

DATABASES = {"default": databases.database(DATA_DIR)}
# Any worker can lose what is in these at any time.
CACHES = {
    # Texts as HTML, each under a digest of all that it shows, and each television's screen.
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 3_000},
    },
    # For `{% cache %}`. It shares the default's store, and keeps apart the campaigns that have lists of their own.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "KEY_FUNCTION": "campaign.core.lists.cache_key",
        "OPTIONS": {"MAX_ENTRIES": 3_000},
    },
    # How often each client has asked lately.
    "rates": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "rates",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "start"
LOGOUT_REDIRECT_URL = "login"
SESSION_COOKIE_AGE = 60 * 60 * 24 * 90
CSRF_FAILURE_VIEW = "campaign.accounts.views.expired_form"
PASSWORD_RESET_TIMEOUT = 60 * 60 * 24
OPEN_SIGN_UP = hosting.choice("ANDANZAS_SIGN_UP", "invitation", "open") == "open"

# The throttle, the policy and the limits: see docs/limits.md.
AUTHENTICATION_BACKENDS = ["campaign.accounts.throttle.Backend", "django.contrib.auth.backends.ModelBackend"]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # both at once: neither a whole table, nor a name everywhere
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_FORM_FIELD = "username"
AXES_SENSITIVE_PARAMETERS = [
    "username",
    "next",
    "csrfmiddlewaretoken",
    "old_password",
    "new_password1",
    "new_password2",
]
AXES_USERNAME_CALLABLE = "campaign.accounts.throttle.counted_name"
AXES_CLIENT_IP_CALLABLE = "campaign.limits.clients.address_of"
AXES_LOCKOUT_CALLABLE = "campaign.accounts.throttle.locked_out"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: ["'none'"] for name in ("default-src", "base-uri", "frame-ancestors")},
        **{name: ["'self'"] for name in ("manifest-src", "worker-src")},
        **{
            name: ["'self'"]
            for name in ("script-src", "style-src", "img-src", "font-src", "connect-src", "form-action")
        },
    }
}
RATE_LIMIT = hosting.number("ANDANZAS_RATE_LIMIT", 1_200, 0, 10**9)  # requests a minute; 0 turns off every rate
STALL_SECONDS = hosting.number("ANDANZAS_STALL_SECONDS", 30, 1, 3_600)  # how long a silent client is waited for
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024  # for a view that asks: limits/bodies.py holds the others to less
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_000
DATA_UPLOAD_MAX_NUMBER_FILES = 100

LANGUAGE_CODE = "en"
LANGUAGES = [("es", "Español"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 60 * 60 * 24 * 365
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# Mail, push and Discord: see docs/notices.md.
_SMTP_PORTS = {"starttls": 587, "ssl": 465, "none": 25}
_SMTP_SECURITY = hosting.choice("ANDANZAS_SMTP_SECURITY", *_SMTP_PORTS)
EMAIL_HOST = os.environ.get("ANDANZAS_SMTP_HOST", "")
EMAIL_PORT = hosting.number("ANDANZAS_SMTP_PORT", _SMTP_PORTS[_SMTP_SECURITY], 1, 65_535)
EMAIL_HOST_USER = os.environ.get("ANDANZAS_SMTP_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("ANDANZAS_SMTP_PASSWORD", "")
EMAIL_USE_TLS = _SMTP_SECURITY == "starttls"
EMAIL_USE_SSL = _SMTP_SECURITY == "ssl"
EMAIL_TIMEOUT = 15
_SENDER = EMAIL_HOST_USER if "@" in EMAIL_HOST_USER else "andanzas@localhost"
DEFAULT_FROM_EMAIL = os.environ.get("ANDANZAS_MAIL_FROM") or f"Andanzas <{_SENDER}>"
DISCORD_STAND_IN = os.environ.get("ANDANZAS_DISCORD_STAND_IN", "")
PUSH_STAND_IN = os.environ.get("ANDANZAS_PUSH_STAND_IN", "")
DISCORD_TIMEOUT = PUSH_TIMEOUT = 10
COURIER_THREAD = os.environ.get("ANDANZAS_COURIER") != "0"

FONTS = ("fontpkg_lora", "fontpkg_barlow", "fontpkg_barlow_condensed", "fontpkg_cinzel")


def _static_version() -> str:
    """It is part of every static file's address, so that browsers keep them for ever with no build step."""
    own = (path.read_bytes() for path in sorted((ASSETS_DIR / "static").rglob("*.*")))
    borrowed = (version(package).encode() for package in ("django-htmx", "xstatic-leaflet", *FONTS))
    return hashlib.sha256(b"".join((*own, *borrowed))).hexdigest()[:10]


STATIC_URL = f"/static/{_static_version()}/"
STATICFILES_DIRS = [
    ASSETS_DIR / "static",
    *(("fonts", str(files(package) / "files")) for package in FONTS),
    ("leaflet", str(files("xstatic.pkg.leaflet") / "data")),
]
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_IMMUTABLE_FILE_TEST = "^/static/"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"outages": {"()": "campaign.server.backups.outages.OnceAMinute"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR", "filters": ["outages"]}},
    "loggers": {name: {"handlers": ["stderr"]} for name in ("django", "axes", "campaign")},
}
