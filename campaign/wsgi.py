import gc
import os
import threading
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.urls import get_resolver

_thread = threading.local()


class _Closer:
    def __init__(self, connection: Any) -> None:
        self.connection = connection

    def __del__(self) -> None:
        self.connection.close()


@receiver(connection_created)
def _close_with_its_thread(connection: Any, **signal: Any) -> None:
    """Granian ends a thread that is idle, and Django would leave its connection open until a full collection."""
    setattr(_thread, connection.alias, _Closer(connection.connection))


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
application = get_wsgi_application()

# The routes import nearly everything. It lives for ever, so the collector need not walk it again during requests.
get_resolver().url_patterns  # noqa: B018
gc.freeze()
