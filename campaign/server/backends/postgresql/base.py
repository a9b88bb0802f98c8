"""PostgreSQL, directly or through a pooler such as PgBouncer.

A pooler refuses settings that are sent on connecting. It may also run each transaction on another of the server's
connections, so nothing here relies on what an earlier transaction left there.
"""

from typing import Any

from django.db.backends.postgresql import base

from campaign.databases import LOCK_SECONDS

LOCK_TIMEOUT = f"lock_timeout = '{LOCK_SECONDS}s'"


class DatabaseWrapper(base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        """Set the lock timeout for statements outside transactions. `set_autocommit` sets it for those inside."""
        super().init_connection_state()
        with self.wrap_database_errors:
            self.connection.execute(f"SET {LOCK_TIMEOUT}")

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Set the lock timeout for each transaction, which Django begins by turning autocommit off."""
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit:
            with self.wrap_database_errors:
                self.connection.execute(f"SET LOCAL {LOCK_TIMEOUT}")

    def chunked_cursor(self) -> Any:
        """Use a server-side cursor only inside a transaction: outside one, a pooler may change the connection."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
