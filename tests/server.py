"""The real server, as a process of its own on a free port of this machine."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ANDANZAS = (sys.executable, "-m", "campaign")
DEMO_PASSWORD = "a long road home"


def environment():
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("ANDANZAS_", "DJANGO_"))}
    return kept | {"ANDANZAS_DEMO_PASSWORD": DEMO_PASSWORD}


def fetch(url, **headers):
    opener = build_opener(ProxyHandler({}))
    opener.addheaders = [(name.replace("_", "-"), value) for name, value in headers.items()]
    with opener.open(url, timeout=10) as response:
        return response.read().decode(errors="ignore")


@contextmanager
def serving(folder: Path, *flags, command=ANDANZAS):
    """Yields the server's address. What it prints goes to `output` in the folder."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, output = f"http://127.0.0.1:{port}", folder / "output"
    arguments = [*command, "serve", "--port", str(port), "--data-dir", str(folder / "data"), "--workers=1", *flags]
    with output.open("wb") as log:
        process = subprocess.Popen(arguments, cwd=folder, env=environment(), stdout=log, stderr=log)
    try:
        for _ in range(600):
            assert process.poll() is None, output.read_text(errors="ignore")
            try:
                fetch(f"{url}/healthz")
                break
            except OSError:
                time.sleep(0.1)
        yield url
    finally:
        process.terminate()
        process.wait(20)
    assert "Traceback" not in output.read_text(errors="ignore"), output.read_text(errors="ignore")
