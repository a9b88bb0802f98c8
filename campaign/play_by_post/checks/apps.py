from django.apps import AppConfig

from campaign.core.signals import posted


class ChecksConfig(AppConfig):
    name = "campaign.play_by_post.checks"
    label = "calls"  # the name that its tables and its migrations are stored under

    def ready(self) -> None:
        from campaign.play_by_post.checks.posts import answer

        posted.connect(answer)
