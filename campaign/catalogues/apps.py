from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class CataloguesConfig(AppConfig):
    name = "campaign.catalogues"

    def ready(self) -> None:
        post_migrate.connect(_stock_older_campaigns, sender=self)


def _stock_older_campaigns(using: str, **signal: Any) -> None:
    """A campaign older than a catalogue gets its starters, which change with the code and so fit no migration."""
    from campaign.catalogues.starters import stock
    from campaign.core.models import Campaign

    executor = MigrationExecutor(connections[using])
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        for campaign in Campaign.objects.using(using).filter(game_name__in=settings.GAMES):
            stock(campaign)
