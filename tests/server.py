"""The real server, as a process of its own on a free port of this machine."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ANDANZAS = (sys.executable, "-m", "campaign")
# A server hashes strings its own way at each start, as it does for its host.
NOT_INHERITED = ("ANDANZAS_", "DJANGO_", "DATABASE_URL", "PYTHONHASHSEED")
DEMO_PASSWORD = "a long road home"
# The ports are below those that the system hands out, so nothing takes one while its server is starting.
# Each process begins far from the next.
_PORTS = count(os.getpid() * 997)


def environment():
    kept = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    return kept | {"ANDANZAS_DEMO_PASSWORD": DEMO_PASSWORD, "ANDANZAS_PUSH_STAND_IN": "nowhere"}


def fetch(url, **headers):
    opener = build_opener(ProxyHandler({}))
    opener.addheaders = [(name.replace("_", "-"), value) for name, value in headers.items()]
    with opener.open(url, timeout=10) as response:
        return response.read().decode(errors="ignore")


def free_port():
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := 20_000 + next(_PORTS) % 10_000)):
            return port


def start(folder: Path, port, *flags, command=ANDANZAS, env=None):
    """Returns once it answers. What it prints goes to `output` in the folder."""
    arguments = [*command, "serve", "--port", str(port), "--data-dir", str(folder / "data"), "--workers=1", *flags]
    with (folder / "output").open("ab") as log:
        process = subprocess.Popen(arguments, cwd=folder, env=env or environment(), stdout=log, stderr=log)
    for _ in range(2_400):
        with suppress(OSError):
            fetch(f"http://127.0.0.1:{port}/healthz")
            return process
        if process.poll() is not None:
            break
        time.sleep(0.05)
    process.terminate()
    raise AssertionError((folder / "output").read_text(errors="ignore"))


def wait_until_closed(port):
    with suppress(OSError):
        for _ in range(600):
            socket.create_connection(("127.0.0.1", port), timeout=10).close()
            time.sleep(0.05)


@contextmanager
def serving(folder: Path, *flags, command=ANDANZAS):
    """Yields the server's address."""
    process = start(folder, port := free_port(), *flags, command=command)
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait(20)
    assert "Traceback" not in (output := (folder / "output").read_text(errors="ignore")), output


def serving_quickly(folder: Path, *flags):
    return serving(folder, *flags, command=(sys.executable, "-P", str(Path(__file__).with_name("served.py"))))


@cache
def _demo(folder: Path):
    folder.mkdir()
    with serving_quickly(folder, "--demo", "--language", "en"):
        return folder / "data"


def copy_the_demo(tmp_path_factory, folder):
    """It is played only once."""
    shutil.copytree(_demo(tmp_path_factory.getbasetemp() / "played"), folder / "data")


@contextmanager
def serving_the_demo(tmp_path_factory, folder=None, *flags):
    copy_the_demo(tmp_path_factory, folder := folder or tmp_path_factory.mktemp("demo"))
    with serving_quickly(folder, *flags) as url:
        yield url
