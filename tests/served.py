"""`andanzas` for tests: its dice are seeded, and its password hash is weak, as the real one costs a dozen pages."""

import random
from types import SimpleNamespace

from django.conf import global_settings

from campaign.core import dice
from campaign.server.cli import main

global_settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SOURCE = random.Random(1)
dice.random = SimpleNamespace(SystemRandom=lambda: SOURCE)

if __name__ == "__main__":
    main()
