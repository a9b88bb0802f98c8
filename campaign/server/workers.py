"""The processes that serve pages. They share one listening socket, and one that dies is replaced."""

import multiprocessing
import signal
import socket
import sys
import time
from multiprocessing.process import BaseProcess

import uvicorn
from django.conf import settings

from campaign.server import memory
from campaign.server.connections import MAX_CONNECTIONS, Connection

KILL_SECONDS = 3  # how long a worker has to stop before it is killed
WATCH_SECONDS = 0.1
REPLACE_SECONDS = 1  # so that a worker which cannot start is not restarted in a tight loop
HEADER_BYTES = 128 * 1024
OPEN_FILES = 4 * MAX_CONNECTIONS  # each may have a temporary file besides its socket

# Forked workers start at once and share the code that is already loaded. Uvicorn's own supervisor never forks.
_processes = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context("spawn")


def run(listener: socket.socket, count: int) -> None:
    """Run `count` workers until Ctrl+C, a request to terminate, or the closing of the terminal."""
    stops: list[int] = []
    for number in _stop_signals():
        signal.signal(number, lambda number, frame: stops.append(number))
    memory.tune_allocator()
    workers = [_start(listener) for _ in range(count)]
    while not stops:
        for index, worker in enumerate(workers):
            if not worker.is_alive() and not stops:
                print(f"A worker ended with code {worker.exitcode}, and is being replaced.", file=sys.stderr)
                time.sleep(REPLACE_SECONDS)
                workers[index] = _start(listener)
        time.sleep(WATCH_SECONDS)
    listener.close()
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + KILL_SECONDS
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()
        worker.join()


def _stop_signals() -> list[int]:
    """The signals that stop the server. SIGHUP is left out if it is already ignored, as under nohup."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        return [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
    return [signal.SIGINT, signal.SIGTERM]


def _start(listener: socket.socket) -> BaseProcess:
    worker = _processes.Process(target=_work, args=[listener], name="worker")
    worker.start()
    return worker


def _work(listener: socket.socket) -> None:
    for number in _stop_signals():
        signal.signal(number, signal.SIG_DFL)
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, min(OPEN_FILES, most)), most))
    config = uvicorn.Config(
        "campaign.asgi:application",
        interface="asgi3",
        http=Connection,
        ws="none",
        lifespan="off",
        workers=1,
        h11_max_incomplete_event_size=HEADER_BYTES,
        proxy_headers=False,  # Django's settings say when a proxy is believed
        server_header=False,
        access_log=False,
        log_level="error",
        timeout_keep_alive=settings.STALL_SECONDS,
    )
    uvicorn.Server(config).run([listener])
