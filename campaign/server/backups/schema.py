"""`python -m campaign.server.backups.schema APP.MIGRATION…` gives a new database the tables of an earlier version."""

import sys

import django
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def main(names: list[str]) -> None:
    django.setup()
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate([], [(migration, False) for migration, _backwards in everything if str(migration) in names])


if __name__ == "__main__":
    main(sys.argv[1:])
