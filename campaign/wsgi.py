import gc
import os
import threading
import weakref
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.urls import get_resolver

_opened: dict[Any, weakref.ref[Any]] = {}  # each connection, and the sign that its thread still lives
_thread, _lock = threading.local(), threading.Lock()


class _Sign:
    """Only its thread holds it, so it ends when that does."""


@receiver(connection_created)
def _close_the_abandoned(connection: Any, **signal: Any) -> None:
    """Granian ends a thread that is idle, and Django would leave its connection open until a full collection.

    The next thread closes it. One that closes SQLite while it is itself being torn down can crash Python 3.11.
    """
    sign = vars(_thread)[connection.alias] = _Sign()
    with _lock:
        for abandoned in [opened for opened, lives in _opened.items() if lives() is None]:
            del _opened[abandoned]
            abandoned.close()
        _opened[connection.connection] = weakref.ref(sign)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
application = get_wsgi_application()

# The routes import nearly everything. It lives for ever, so the collector need not walk it again during requests.
get_resolver().url_patterns  # noqa: B018
gc.freeze()
