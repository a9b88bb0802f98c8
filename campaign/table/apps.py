from django.apps import AppConfig

from campaign.core.signals import reseated


class TableConfig(AppConfig):
    name = "campaign.table"

    def ready(self) -> None:
        from campaign.table.commands import reseat

        reseated.connect(reseat)
