"""The product's settings, kept away from any real data."""

import atexit
import os
import shutil
import tempfile

os.environ["ANDANZAS_DATA_DIR"] = tempfile.mkdtemp(prefix="andanzas-tests-")
atexit.register(shutil.rmtree, os.environ["ANDANZAS_DATA_DIR"], ignore_errors=True)

from campaign.settings import *  # noqa: E402, F403

SECRET_KEY = "the same in every run, and so are the tokens that it signs"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would scan every static file
PUBLIC_URL = ""
COURIER_THREAD = False  # a test makes each round itself
EMAIL_HOST = ""
DISCORD_STAND_IN = PUSH_STAND_IN = "nowhere"  # so that no test can reach Discord or a push service
RATE_LIMIT = 0  # a walk of every route would pass it
OPEN_SIGN_UP = True
if not os.environ.get("DATABASE_URL"):
    # pytest-django knows only Django's own SQLite backend, and would give each core's copy of ours a file.
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}  # noqa: F405
