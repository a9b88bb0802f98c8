from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "campaign.notifications"
    label = "telling"  # the name that its tables and its migrations are stored under

    def ready(self) -> None:
        from campaign.notifications import devices  # noqa: F401, for its signal receivers
