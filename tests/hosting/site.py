"""An install as its host has it: real processes, on SQLite or, with DATABASE_URL, on a new PostgreSQL database."""

import gzip
import http.client
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit
from uuid import UUID, uuid4

import psutil
import psycopg
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests import server

POSTGRESQL = os.environ.get("DATABASE_URL", "")
STORED = Path(__file__).parent.parent / "stored/backup-1.db.gz"
CSRF = "c" * 32


def administer(*statements):
    with psycopg.connect(POSTGRESQL, autocommit=True) as database:
        for statement in statements:
            database.execute(statement)


def stored_backup(folder):
    (path := folder / "stored.sqlite3").write_bytes(gzip.decompress(STORED.read_bytes()))
    return path


class Site:
    def __init__(self, folder, *, postgresql=bool(POSTGRESQL), copy_of=None, **variables):
        self.folder, self.file, self.port = folder, folder / "data/andanzas.sqlite3", server.free_port()
        self.name = f"andanzas_{os.getpid()}_{uuid4().hex}" if postgresql else ""
        self.url = urlsplit(POSTGRESQL)._replace(path=self.name).geturl() if postgresql else ""
        self.environment = server.environment() | {"DATABASE_URL": self.url, **variables}
        self.process = None
        if copy_of:
            shutil.copytree(copy_of.file.parent, self.file.parent)
        if self.name:
            administer(f"CREATE DATABASE {self.name} TEMPLATE {copy_of.name if copy_of else 'DEFAULT'}")

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.kill()
        if self.name:
            administer(f"DROP DATABASE {self.name} WITH (FORCE)")

    def attempt(self, *arguments):
        command = [*server.ANDANZAS, *map(str, arguments), "--data-dir", str(self.file.parent), "--language=en"]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, workers=2):
        self.process = server.start(self.folder, self.port, f"--workers={workers}", env=self.environment)

    def processes(self):
        main = psutil.Process(self.process.pid)
        return [main, *main.children(recursive=True)]

    def kill(self):
        if self.process:
            everyone = self.processes()
            for process in everyone:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
            self.process.wait()
            self.process = None
            server.wait_until_closed(self.port)

    @property
    def output(self):
        return (self.folder / "output").read_text(errors="ignore")

    @contextmanager
    def database(self):
        if self.url:
            with psycopg.connect(self.url, autocommit=True) as database:
                yield database
        else:
            with closing(sqlite3.connect(self.file, timeout=60, isolation_level=None)) as database:
                yield database

    def rows(self, query):
        with self.database() as database:
            return list(database.execute(query))

    def campaign(self, game):
        return UUID(str(self.rows(f"SELECT id FROM core_campaign WHERE game_name = '{game}'")[0][0]))

    def visitor(self, **headers):
        return User(self.port, "", headers)

    def sign_in(self, name):
        reply = self.visitor().post("/accounts/login/", username=name, password=server.DEMO_PASSWORD)
        return User(self.port, SimpleCookie("\n".join(reply.headers.get_all("Set-Cookie")))["sessionid"].value)


def as_json(value):
    return json.loads(value) if isinstance(value, str) else value


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def find(self, pattern):
        return (re.search(pattern, self.text) or [None, ""])[1]


class User(NamedTuple):
    """Each request has a new connection, and so reaches any worker."""

    port: int
    session: str
    headers: dict = {}

    def get(self, path, htmx=False):
        return self._send("GET", path, None, htmx)

    def post(self, path, htmx=False, **fields):
        return self._send("POST", path, urlencode({"csrfmiddlewaretoken": CSRF, **fields}), htmx)

    def upload(self, path, name, data, **fields):
        fields |= {"csrfmiddlewaretoken": CSRF, name: SimpleUploadedFile("file", data)}
        return self._send("POST", path, encode_multipart(BOUNDARY, fields), False, MULTIPART_CONTENT)

    def _send(self, method, path, body, htmx, kind="application/x-www-form-urlencoded"):
        headers = {"Cookie": f"sessionid={self.session}; csrftoken={CSRF}", "Accept-Language": "en"}
        headers |= {"Content-Type": kind} | ({"HX-Request": "true"} if htmx else {}) | self.headers
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())
