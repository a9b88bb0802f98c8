"""Commands for the host's care of accounts."""

from campaign.cli.common import Commands


def add_commands(commands: Commands) -> None:
    pass
