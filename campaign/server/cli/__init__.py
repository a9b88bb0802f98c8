"""The `andanzas` command. Each module adds its own commands, and imports Django's models only once it runs one."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec

from campaign.server.cli import accounts, archives, backups, importing, serving
from campaign.server.cli.common import exit_on_storage_errors
from campaign.server.cli.serving import serve

__all__ = ["main", "serve"]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="andanzas", description="A campaign manager that knows the rules.")
    parser.add_argument("--version", action="version", version=f"andanzas {version('andanzas')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for subject in (serving, importing, archives, backups, accounts):
        subject.add_commands(commands)
    options = parser.parse_args(argv)
    if find_spec("rules") is None or not _rules_are_ours():
        sys.exit(
            "Another package called 'rules' hides Andanzas' own. Install Andanzas in an environment of its own.\n"
            "Otro paquete llamado «rules» oculta el de Andanzas. Instala Andanzas en un entorno propio."
        )
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
    if options.data_dir:
        os.environ["ANDANZAS_DATA_DIR"] = str(options.data_dir.expanduser().resolve())
    with exit_on_storage_errors():
        options.run(options)


def _rules_are_ours() -> bool:
    """PyPI has an unrelated `rules`, which has a module `predicates` and may overwrite or shadow this one."""
    return find_spec("rules.free_dice") is not None and find_spec("rules.predicates") is None
