"""Django's settings. Operators change them through the variables in docs/operations.md."""

from datetime import timedelta
from pathlib import Path
from wsgiref.headers import Headers

import django_stubs_ext

from ganbate import environment

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and locale/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_path()
CONTACT = environment.variable("GANBATE_CONTACT")

# Never turn this on. The debug page prints local variables, and some of those are unretired seeds.
DEBUG = False
SECRET_KEY = environment.secret_key_on_demand(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ANY_HOST_PATHS = ("/healthz", "/metrics")
if PUBLIC_ORIGIN := environment.public_origin():
    _host = str(PUBLIC_ORIGIN.hostname)
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN.geturl()]
if PUBLIC_ORIGIN and PUBLIC_ORIGIN.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_ORIGIN.netloc
    SECURE_REDIRECT_EXEMPT = [f"^{path[1:]}$" for path in ANY_HOST_PATHS]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Django's checks want HSTS to cover subdomains and be preloaded. Subdomains may be other sites, so it does neither.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# `ganbate serve` sets these from its options.
LISTENING_ON, LISTENING_PORT, LAN = "127.0.0.1", 8000, False
# Under --lan, only the machine that runs the site may open these.
HOST_ONLY_PATHS = ("/admin/", "/metrics")
TRUSTED_PROXIES = environment.trusted_proxies()
REDIS_URL = environment.redis_url()
METRICS_TOKEN = environment.variable("GANBATE_METRICS_TOKEN")
RATE_LIMITS = environment.rate_limits()

INSTALLED_APPS = [
    "ganbate",
    "ganbate.i18n",
    "ganbate.accounts",
    "fairness",
    "casino",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "ninja",
]

MIDDLEWARE = [
    "ganbate.web.proxies.BelieveTrustedProxies",
    # Serve static files first, without the headers that only pages need.
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "ganbate.web.middleware.AdmitAnyHost",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "ganbate.web.refusal_counts.CountRefusals",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "ganbate.web.middleware.AddDefaultHeaders",
    "ganbate.web.rate_limits.tell_rate_left",
    "ganbate.web.languages.ChooseLanguage",
    "ganbate.web.home_network.GuardHomeNetwork",
    "ganbate.web.local_time.choose_zone",
    "ganbate.web.middleware.RefuseLongBodies",
    "ganbate.web.middleware.RefuseUnreadableText",
    "ganbate.web.middleware.DropTrailingSlash",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "ganbate.accounts.middleware.limit_account_forms",
    "ganbate.accounts.middleware.remember_player",
    "ganbate.accounts.form_keys.AnswerRepeats",
    "ganbate.accounts.middleware.ExplainEndedSignIn",
    "ganbate.accounts.middleware.RefuseStalePages",
    "ganbate.web.middleware.ShowRefusals",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "ganbate.urls"
ASGI_APPLICATION = "ganbate.asgi.application"
# Requests under this path carry JSON, and get their errors as problem+json.
API_PATH = "/api/"
# Any site's scripts may read the API's public read-only routes, and never with credentials.
CORS_URLS_REGEX = rf"^{API_PATH}(odds|verify|openapi\.json)/?$"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["accept", "content-type"]
SOCKET_PATH = "/baccarat/socket"
# These map a path's prefix to a lane of threads in `ganbate.server.turns`. Any other POST uses the deals' threads, so a
# slow one must be listed here.
POST_LANES = {
    "/api/baccarat/runs": "runs",
    "/api/baccarat/simulations": "simulations",
    "/api/baccarat/backtests": "simulations",
    "/baccarat/auto/dry-run": "simulations",
    "/lab/shoes": "simulations",
    "/strategies": "imports",
    # These may hash a password, which takes 100 MB and a processor, or wait for a mail server.
    "/account/": "passwords",
    "/admin/": "passwords",
}
# On SQLite, several of these POSTs may be committed together, and run again if that fails. The set that this names
# holds only paths that change nothing outside the database before the commit.
GROUP_COMMIT_PATHS = "casino.urls.DEAL_PATHS"
GET_LANES = {
    "/baccarat/auto/report/": "simulations",
    "/lab/results": "simulations",
    "/lab/shoes": "simulations",
    "/static/": "files",
    "/healthz": "look-ups",
    "/metrics": "look-ups",
}
BACKGROUND_CHORES = [
    "ganbate.accounts.removal.background_removal",
    "casino.rooms.chores.background_tending",
    "casino.table.notice_board.background_reading",
]
CHANNEL_LAYERS = {"default": {"BACKEND": "ganbate.live.layer.GroupLayer", "CONFIG": {"redis_url": REDIS_URL}}}
CSRF_FAILURE_VIEW = "ganbate.web.errors.csrf_failure"
MAX_BODY_BYTES = 64 * 1024
# These paths take 5 MB of recorded shoes, which the escapes of JSON can double. deploy/nginx.conf repeats both limits.
UPLOAD_PATHS = ("/lab/shoes", "/api/baccarat/backtests")
MAX_UPLOAD_BYTES = 11 * 1024 * 1024
# Django has one limit for every path, so `ganbate.web.middleware.RefuseLongBodies` applies the lower one.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_UPLOAD_BYTES

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "ganbate.web.fragments",
                "ganbate.web.template_tags",
                "ganbate.web.time_tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ganbate.accounts.context.wallet",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
# `collectstatic` uses this setting, and may be the first to create the data folder, which must be private.
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_ALLOW_ALL_ORIGINS = False


def WHITENOISE_ADD_HEADERS_FUNCTION(headers: Headers, path: str, url: str) -> None:  # noqa: N802
    headers["X-Content-Type-Options"] = "nosniff"


STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "ganbate.web.static_files.HashedStorage"},
}

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
)

AUTH_USER_MODEL = "accounts.Player"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "/baccarat"
LOGOUT_REDIRECT_URL = "home"
# Account and error pages link to these with `{% site_link %}`, so that they need not know the game's routes.
SITE_LINKS = {"play": LOGIN_REDIRECT_URL, "odds": "house-edge", "api": "api:openapi-view", "personal_data": "my-data"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "ganbate.accounts.sessions.SignedInPlayers",
]
# Count failures by name and address together, so that a stranger's guesses cannot lock out the real player.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_USERNAME_CALLABLE = "ganbate.accounts.lockout.name_tried"
AXES_LOCKOUT_CALLABLE = "ganbate.accounts.lockout.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

MAIL_IS_SET_UP = bool(_mail := environment.mail_server())
vars().update(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    environment.variable("GANBATE_MAIL_FROM") or f"ganbate@{PUBLIC_ORIGIN.hostname if PUBLIC_ORIGIN else 'localhost'}"
)

SESSION_ENGINE = "ganbate.accounts.sessions"
# The cookie is a guest's only key to their Coins; 400 days is the most that browsers keep one.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
# Cookies ignore ports, so Django's stock names would clash with any other site on localhost.
SESSION_COOKIE_NAME = "ganbate_session"

TIME_ZONE = "UTC"

LANGUAGE_CODE = "en"
# Each language is named in itself, so that its readers can find it on any page.
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文"), ("zh-hant", "繁體中文"), ("ja", "日本語"), ("ko", "한국어")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
# To keep the first visit small, the table loads only the translations that these modules and their imports use.
CATALOGUE_PARTS = {"table": ["js/site.js", "js/table/main.js", "js/felt/squeeze/squeeze.js", "js/strategies/sheet.js"]}
CATALOGUE_PARTS["shoe-table"] = [*CATALOGUE_PARTS["table"], "js/table/shoe-main.js"]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
ENGLISH_PATHS = (API_PATH, "/admin/", "/healthz", "/metrics")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "ganbate.server.logs.OneLine"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # This removes Django's handler that emails error reports, which would include local variables.
        "django": {"handlers": [], "level": "WARNING"},
        "ganbate": {"level": "INFO"},
        "axes": {"level": "ERROR"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
