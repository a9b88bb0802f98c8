"""`andanzas backup` and `andanzas restore`."""

from campaign.cli.common import Commands


def add_commands(commands: Commands) -> None:
    pass
