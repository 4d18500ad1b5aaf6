"""A real `cabinet web` on loopback, in a process of its own or on a thread of the test's."""

import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx

from cabinet.net.web.server import WebServer, listen
from tests.installed import GAMES

PATIENCE_SECONDS = 60  # for a busy machine; `make web-bench` measures how long things really take


def eventually(condition):
    """Return the condition's value once it is true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return value


def web_command(data, *flags):
    return [sys.executable, "-m", "cabinet", "web", "--data", str(data), *flags]


@contextmanager
def web_process(data, *flags, port=0):
    """Yield the process, with its `address`."""
    command = web_command(data, "--port", str(port), *flags)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            line = process.stdout.readline()
            found = re.search(r"http://[\d.:]+", line)
            assert found, line + process.stdout.read()
            process.address = found[0]
            yield process
        finally:
            process.terminate()


@contextmanager
def web_thread(data, port=0):
    """Yield a client of a server that runs in this process, which spares a test the start of another."""
    stop = threading.Event()
    with listen("127.0.0.1", port) as listener:
        server = WebServer(data, GAMES, listener)
        thread = threading.Thread(target=server.run, args=(stop.is_set,))
        thread.start()
        try:
            with client_of(server.address) as client:
                client.get("/api/boards")
                yield client
        finally:
            stop.set()
            thread.join()


def client_of(address):
    return httpx.Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False, verify=False)


def names_on_the_boards(client):
    return [entry["name"] for board in client.get("/api/boards").json() for entry in board["entries"]]
