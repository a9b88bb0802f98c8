"""The real server, as a process of its own on a free port of this machine."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ANDANZAS = (sys.executable, "-m", "campaign")
# A server hashes strings its own way at each start, as it does for its host.
NOT_INHERITED = ("ANDANZAS_", "DJANGO_", "DATABASE_URL", "PYTHONHASHSEED")
DEMO_PASSWORD = "a long road home"


def environment():
    kept = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    return kept | {"ANDANZAS_DEMO_PASSWORD": DEMO_PASSWORD, "ANDANZAS_PUSH_STAND_IN": "nowhere"}


def fetch(url, **headers):
    opener = build_opener(ProxyHandler({}))
    opener.addheaders = [(name.replace("_", "-"), value) for name, value in headers.items()]
    with opener.open(url, timeout=10) as response:
        return response.read().decode(errors="ignore")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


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


@contextmanager
def serving_the_demo(tmp_path_factory, folder=None, *flags):
    """A fresh copy of the demo, which is played only once."""
    folder = folder or tmp_path_factory.mktemp("demo")
    shutil.copytree(_demo(tmp_path_factory.getbasetemp() / "played"), folder / "data")
    with serving_quickly(folder, *flags) as url:
        yield url
