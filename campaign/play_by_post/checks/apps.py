from django.apps import AppConfig


class ChecksConfig(AppConfig):
    name = "campaign.play_by_post.checks"
    label = "calls"  # the name that its tables and its migrations are stored under
