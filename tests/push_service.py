"""A stand-in for the browsers' push services, on loopback.

It verifies and decrypts as RFC 8292 and RFC 8291 say, without the library that Andanzas sends with.
"""

import hmac
import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(text + "==")


def point(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def derive(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


def decrypt(body, key, auth):
    salt, record_size, sender, record = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
    assert (body[20], len(record) < record_size, len(body) <= 4096) == (65, True, True)
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    secret = derive(auth, shared, b"WebPush: info\0" + point(key) + sender, 32)
    cipher = AESGCM(derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16))
    padded = cipher.decrypt(derive(salt, secret, b"Content-Encoding: nonce\0", 12), record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def verify(authorization, server_key, host):
    """The claims of a VAPID header, if the key that the browser subscribed with signed them for this host."""
    header, claims, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+)\.(.+), ?k=(.+)", authorization).groups()
    assert (key, json.loads(decode(header))["alg"]) == (server_key, "ES256")
    halves = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    signer = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(key))
    signer.verify(encode_dss_signature(*halves), f"{header}.{claims}".encode(), ec.ECDSA(SHA256()))
    claims = json.loads(decode(claims))
    assert (claims["aud"], 0 < claims["exp"] - time.time() <= 24 * 60 * 60) == (f"https://{host}", True)
    return claims


class Subscription:
    """One browser's. `fields` is what its page sends to Andanzas, and `answer` replaces the service's 201."""

    def __init__(self, host, server_key):
        self.key, self.auth, self.notices, self.answer = ec.generate_private_key(CURVE), os.urandom(16), [], None
        self.fields = {
            "endpoint": f"https://{host}/fcm/send/{encode(os.urandom(12))}",
            "p256dh": encode(point(self.key)),
            "auth": encode(self.auth),
            "server_key": server_key,
        }

    def take(self):
        taken, self.notices = self.notices, []
        return taken


class _Endpoints(BaseHTTPRequestHandler):
    def do_POST(self):
        service, headers, body = self.server, self.headers, self.rfile.read(int(self.headers["Content-Length"]))
        service.requests.append(headers)
        browser = service.subscriptions[f"https://{headers['Host']}{self.path}"]
        assert (headers["Content-Encoding"], int(headers["TTL"]) > 0) == ("aes128gcm", True)
        service.claims = verify(headers["Authorization"], browser.fields["server_key"], headers["Host"])
        status, more = browser.answer or (201, {})
        if status is None:
            return
        if status == 201:
            browser.notices.append(json.loads(decrypt(body, browser.key, browser.auth)))
            service.arrived.release()
        self.send_response(status)
        for name, value in {**more, "Content-Length": 0}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Endpoints)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.subscriptions, self.requests, self.arrived = {}, [], threading.Semaphore(0)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def subscribe(self, server_key, host="fcm.googleapis.com"):
        subscription = Subscription(host, server_key)
        self.subscriptions[subscription.fields["endpoint"]] = subscription
        return subscription

    def stop(self):
        self.shutdown()
        self.server_close()
