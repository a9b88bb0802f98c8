"""Web Push (RFC 8030, 8291 and 8292): the site's key, which endpoints are a browser's, and sending to one."""

import json
import re
import time
from base64 import urlsafe_b64decode
from dataclasses import asdict, dataclass
from email.utils import parseaddr
from functools import lru_cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.views.decorators.debug import sensitive_variables
from pydantic import AnyHttpUrl
from webpush import WebPush
from webpush.types import WebPushKeys, WebPushSubscription
from webpush.vapid import VAPID

from campaign.notifications import https
from campaign.notifications.models import Device, Trouble
from campaign.notifications.outbox import Undelivered

HOSTS = (
    r"fcm\.googleapis\.com",  # Chrome, and most browsers made from it
    r"jmt\d{1,3}\.google\.com(?=/fcm/send/)",  # some builds of Chromium
    r"updates\.push\.services\.mozilla\.com",  # Firefox
    r"[a-z0-9-]{1,63}\.push\.apple\.com",  # Safari, and every browser on an iPhone
    r"[a-z0-9-]{1,63}\.notify\.windows\.com",  # Edge
)
# The whole address must match, which leaves no room for a port, a user or a look-alike letter.
ENDPOINT = re.compile(rf"https://(?P<host>{'|'.join(HOSTS)})(?P<path>/[\w.~:/?=&%+-]+)", re.ASCII)
BASE64 = re.compile(r"[\w-]+", re.ASCII)
PRIVATE_DOMAINS = "localhost|localdomain|local|lan|home|arpa|internal|invalid|test"
PUBLIC_ADDRESS = re.compile(rf"[^@\s]+@([\w-]+\.)+(?!({PRIVATE_DOMAINS})$)[a-z][\w-]+", re.ASCII | re.IGNORECASE)
NO_CONTACT = "andanzas@example.com"  # a reserved domain, so that nobody gets mail that is meant for another
AUTH_BYTES, PUBLIC_KEY_BYTES = 16, 65
HOUR = 60 * 60
KEPT_SECONDS = 24 * HOUR  # how long the service holds a notice for a phone that is off
SIGNATURE_SECONDS = 12 * HOUR  # RFC 8292 allows a day, and a clock may be wrong
BY_STATUS = {400: Trouble.REFUSED, 404: Trouble.GONE, 410: Trouble.GONE, 413: Trouble.REFUSED, 429: Trouble.BUSY}


@dataclass(frozen=True)
class Notice:
    """What the service worker shows. A tap opens `path`.

    A later notice with the same `tag` replaces this one, except in Safari, which shows both.
    """

    title: str
    body: str
    path: str
    tag: str


@lru_cache(maxsize=1)
def _key_pair(secret: str) -> tuple[bytes, bytes, str]:
    """The site's VAPID key: its private and public PEM, and its public half as a browser takes it.

    It is derived from the secret key, so every worker has the same one, and no backup holds it.
    """
    seed = salted_hmac("andanzas.vapid", "", secret, algorithm="sha256").digest()
    # 248 bits are always below the order of the curve.
    key = ec.derive_private_key(int.from_bytes(seed[:31]) + 1, ec.SECP256R1())
    return (
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        VAPID.get_application_server_key(key.public_key()),
    )


def public_key() -> str:
    return _key_pair(settings.SECRET_KEY)[2]


def is_endpoint(address: str) -> bool:
    return ENDPOINT.fullmatch(address) is not None


def are_keys(p256dh: str, auth: str) -> bool:
    """Whether these are a point on P-256 and a secret, as a browser gives them."""
    if not (BASE64.fullmatch(p256dh) and BASE64.fullmatch(auth)):
        return False
    try:
        point, secret = (urlsafe_b64decode(f"{text}==") for text in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (PUBLIC_KEY_BYTES, AUTH_BYTES)


def _contact(device: Device) -> str:
    """An address for the push service's operators. Apple refuses every notice unless its domain is a public one."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    at_the_site = f"andanzas@{urlsplit(device.base_url).hostname}"
    return next(filter(PUBLIC_ADDRESS.fullmatch, (sender, at_the_site)), NO_CONTACT)


@lru_cache(maxsize=32)
def _authorization(secret: str, host: str, contact: str, hour: int) -> str:
    """`hour` is only a cache key: Apple asks that a signature be renewed no more than once an hour."""
    vapid = VAPID(*_key_pair(secret)[:2])
    return str(vapid.get_authorization_header(AnyHttpUrl(f"https://{host}"), contact, SIGNATURE_SECONDS))


@sensitive_variables()
def send(device: Device, notice: Notice) -> None:
    """Send a notice that only this device can decrypt, or raise `Undelivered`. A device that is gone is deleted."""
    try:
        _post(device, notice)
    except Undelivered as failure:
        if failure.trouble == Trouble.GONE:
            device.rows.filter(endpoint=device.endpoint).delete()
        raise


def _post(device: Device, notice: Notice) -> None:
    if not (parts := ENDPOINT.fullmatch(device.endpoint)):
        raise Undelivered(Trouble.GONE)
    keys, contact = WebPushKeys(auth=device.auth, p256dh=device.p256dh), _contact(device)
    message = WebPush(*_key_pair(settings.SECRET_KEY)[:2], subscriber=contact, ttl=KEPT_SECONDS).get(
        json.dumps(asdict(notice), ensure_ascii=False),
        WebPushSubscription(endpoint=AnyHttpUrl(device.endpoint), keys=keys),
    )
    headers = {
        **message.headers,
        "authorization": _authorization(settings.SECRET_KEY, parts["host"], contact, int(time.time() // HOUR)),
        "content-type": "application/octet-stream",
        "urgency": "high",  # or a sleeping phone may hold it back
    }
    server = https.Server(parts["host"], settings.PUSH_STAND_IN, settings.PUSH_TIMEOUT)
    reply = server.request("POST", parts["path"], message.encrypted, headers)
    if not reply.ok:
        pause = https.pause(reply.retry_after) if reply.status == 429 else None
        raise Undelivered(BY_STATUS.get(reply.status, Trouble.ERROR), pause)
