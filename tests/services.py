"""A real SMTP server and a stand-in for Discord, each on a free port of this machine's loopback."""

import json
import socket
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller

WEBHOOK_PATH = "/api/webhooks/123456789012345678/XYZZYhook-0123456789_abcdefghij"
WEBHOOK = f"https://discord.com{WEBHOOK_PATH}"


class PostOffice:
    """It answers a recipient with `refusal`, if there is one."""

    def __init__(self, **options):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.mails, self.refusal, self.options, self.server = [], None, options, None
        self.arrived = threading.Semaphore(0)

    def start(self):
        self.server = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="test", **self.options)
        self.server.start()

    def stop(self):
        if self.server:
            self.server.stop()
        self.server = None

    @contextmanager
    def hanging(self):
        """Its port takes connections, and nothing ever answers."""
        self.stop()
        with socket.create_server(("127.0.0.1", self.port)) as listener:
            yield listener

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content.replace(b"\r\n", b"\n"), policy=policy.default))
        self.arrived.release()
        return "250 OK"

    def take(self):
        taken, self.mails = self.mails, []
        return taken


class _Webhooks(BaseHTTPRequestHandler):
    def do_POST(self):
        discord = self.server
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers, body = discord.replies.pop(0) if discord.replies else (200, {}, "{}")
        discord.requests.append((self.path, sent))
        if status is None:
            self.rfile.read()  # until the sender gives up
            return
        if status == 200:
            discord.posted.append(sent["content"])
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass


class Discord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhooks)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.posted, self.replies = [], [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, status, headers=None, body="", times=1):
        """With no status, it hangs."""
        self.replies += [(status, headers or {}, body)] * times

    def take(self):
        taken, self.posted = self.posted, []
        return taken

    def stop(self):
        self.shutdown()
        self.server_close()
