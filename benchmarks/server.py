"""The real server, as `andanzas serve` starts it, on a free port of this machine."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from campaign.server import cli


class Server(NamedTuple):
    port: int
    process: psutil.Process


@contextmanager
def serving(log: Path) -> Iterator[Server]:
    """It takes its settings and its data folder from the environment."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with log.open("wb") as output:
        command = [sys.executable, "-m", "benchmarks.server", str(port)]
        process = subprocess.Popen(
            command, cwd=Path(__file__).parent.parent, env=os.environ, stdout=output, stderr=output
        )
    try:
        for _ in range(600):
            if process.poll() is not None:
                sys.exit(log.read_text(errors="ignore"))
            with socket.socket() as attempt:
                if "Ctrl+C" in log.read_text(errors="ignore") and attempt.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield Server(port, psutil.Process(process.pid))
    finally:
        process.terminate()
        process.wait(20)


if __name__ == "__main__":
    cli.serve("127.0.0.1", int(sys.argv[1]), demo=False, language="en")
