"""One request to Discord or to a push service, with no proxy and no redirects. No path is logged: each is a secret."""

import logging
import re
import ssl
from dataclasses import dataclass
from datetime import timedelta
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any

import truststore
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.views.decorators.debug import sensitive_variables

from campaign.notifications.models import Trouble
from campaign.notifications.outbox import SLOWEST_RETRY, Undelivered

STAND_IN = re.compile(r"http://127\.0\.0\.1:(\d{1,5})/?")
LONGEST_REPLY = 100_000
USUAL_PAUSE = 60.0

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reply:
    status: int
    retry_after: str | None
    body: bytes

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


@dataclass(frozen=True)
class Server:
    """A host to call. If `stand_in` is set, requests go to that loopback address instead, or else nowhere."""

    host: str
    stand_in: str
    timeout: float

    def _connection(self) -> HTTPConnection:
        if not self.stand_in:
            context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            return HTTPSConnection(self.host, timeout=self.timeout, context=context)
        if stand_in := STAND_IN.fullmatch(self.stand_in):
            return HTTPConnection("127.0.0.1", int(stand_in[1]), timeout=self.timeout)
        raise Undelivered(Trouble.UNREACHABLE)

    @sensitive_variables()
    def request(self, method: str, path: str, body: str | bytes | None, headers: dict[str, str]) -> Reply:
        """Return the reply, whatever its status, or raise `Undelivered` if there is none."""
        connection = self._connection()
        try:
            connection.request(method, path, body, {"Host": self.host, **headers})
            with connection.getresponse() as response:
                return Reply(response.status, response.getheader("Retry-After"), response.read(LONGEST_REPLY))
        except ssl.SSLCertVerificationError as error:
            logger.error("The certificate of %s could not be verified, and its messages are kept: %s", self.host, error)
            raise Undelivered(Trouble.CERTIFICATE) from None
        except (OSError, HTTPException):
            raise Undelivered(Trouble.UNREACHABLE) from None
        finally:
            connection.close()


def pause(asked: Any) -> timedelta:
    """How long to leave alone a service that answered 429, from the seconds or the date that it gave."""
    try:
        seconds = float(asked)
    except (ValueError, TypeError):
        until = parse_http_date_safe(str(asked))
        seconds = until - timezone.now().timestamp() if until else USUAL_PAUSE
    return timedelta(seconds=min(seconds, SLOWEST_RETRY.total_seconds()) if seconds > 1 else 1)
