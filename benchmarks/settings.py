"""The product's own settings, with the baselines' routes added."""

from campaign.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
RATE_LIMIT = 10**6  # still counted, and never reached
