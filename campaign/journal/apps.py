from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "campaign.journal"

    def ready(self) -> None:
        from campaign.core.signals import named
        from campaign.journal import writing
        from campaign.journal.world import renames
        from campaign.prose import forms

        named.connect(renames.character_named)
        forms.TEXT_CHECKS.append(writing.checked)
