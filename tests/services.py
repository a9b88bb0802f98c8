"""A real SMTP server and a stand-in for Discord, each on a free port of this machine's loopback."""

import itertools
import json
import socket
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from aiosmtpd.controller import Controller

from tests.server import free_port

WEBHOOK_PATH = "/api/v10/webhooks/123456789012345678/XYZZYhook-0123456789_abcdefghij"
WEBHOOK = f"https://discord.com{WEBHOOK_PATH}".replace("/v10", "")  # as Discord gives it to be copied


class PostOffice:
    """It answers with `refusal`, if there is one, at the step that `refuses_at` names."""

    def __init__(self, **options):
        self.port = free_port()
        self.mails, self.refusal, self.options, self.server = [], None, options, None
        self.refuses_at = "RCPT"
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

    def _refusal_at(self, step):
        return self.refusal if self.refuses_at == step else None

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self._refusal_at("MAIL") or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self._refusal_at("RCPT") or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if refusal := self._refusal_at("DATA"):
            return refusal
        self.mails.append(message_from_bytes(envelope.content.replace(b"\r\n", b"\n"), policy=policy.default))
        self.arrived.release()
        return "250 OK"

    def take(self):
        taken, self.mails = self.mails, []
        return taken


class _Webhooks(BaseHTTPRequestHandler):
    def do_POST(self):
        discord = self.server
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        discord.requests.append((self.path, sent))
        discord.agent = self.headers["User-Agent"]
        if discord.replies:
            status, headers, body = discord.replies.pop(0)
        else:
            status, reply = discord.serve(self.command, self.path, sent)
            headers, body = {}, json.dumps(reply) if reply else ""
        if status is None:
            self.rfile.read()  # until the sender gives up
            return
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    do_PATCH = do_DELETE = do_POST

    def log_message(self, *args):
        pass


class Discord(ThreadingHTTPServer):
    """`messages` has each message's thread and content by its id. A `forum` takes messages only in its `threads`."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Webhooks)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.posted, self.replies = [], [], []
        self.messages, self.threads, self.forum, self.ids = {}, {}, False, map(str, itertools.count(10**17))
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def serve(self, method, address, sent):
        path, _mark, query = address.partition("?")
        thread, message = dict(parse_qsl(query)).get("thread_id"), path.rpartition("/")[2]
        if "thread_name" in sent:
            if thread or not self.forum:
                return 400, {"code": 220002 if thread else 220003}
            self.threads[thread := next(self.ids)] = sent["thread_name"]
        if self.forum and thread not in self.threads:
            return (404, {"code": 10003}) if thread else (400, {"code": 220001})
        if method == "POST":
            self.posted.append(sent["content"])
            message = next(self.ids)
        elif message not in self.messages or self.messages[message][0] != thread:
            return 404, {"code": 10008}
        if method == "DELETE":
            del self.messages[message]
            return 204, None
        self.messages[message] = thread, sent["content"]
        return 200, {"id": message, "channel_id": thread or "1"}

    def answer(self, status, headers=None, body="", times=1):
        """With no status, it hangs."""
        self.replies += [(status, headers or {}, body)] * times

    def take(self):
        taken, self.posted = self.posted, []
        return taken

    def stop(self):
        self.shutdown()
        self.server_close()
