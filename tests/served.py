"""`andanzas` with a weak password hash, for tests: the real one takes as long as a dozen pages."""

from django.conf import global_settings

from campaign.server.cli import main

global_settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if __name__ == "__main__":
    main()
