"""A real Mosquitto on a free port of the loopback interface."""

import getpass
import os
import shutil
import socket
import subprocess
import time

import pytest

from cabinet.broker import Broker
from cabinet.net.route.connection import Connection

USER, PASSWORD = "owl", "hoot @/#:hoot"


def eventually(look, seconds=60):
    """Return the first true thing that `look` returns."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def make_certificate(folder, name="broker"):
    """Make a self-signed certificate for 127.0.0.1, which is its own authority."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=broker"
    names = ("-addext", "subjectAltName=IP:127.0.0.1")
    subprocess.run([*request.split(), *names, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return certificate, key


class Mosquitto:
    def __init__(self, folder, *, login=False, tls=False):
        self._program = shutil.which("mosquitto", path=os.pathsep.join((os.environ["PATH"], "/usr/sbin")))
        if not self._program:
            pytest.skip("Mosquitto is not installed; on Debian, `make test` installs it")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        folder.mkdir()
        self.log, self._config = folder / "log", folder / "mosquitto.conf"
        lines = [f"user {getpass.getuser()}", "log_type all", f"listener {self.port} 127.0.0.1"]
        lines.append(f"allow_anonymous {str(not login).lower()}")
        if login:
            subprocess.run(["mosquitto_passwd", "-c", "-b", folder / "passwords", USER, PASSWORD], check=True)
            lines.append(f"password_file {folder / 'passwords'}")
        if tls:
            self.certificate, key = make_certificate(folder)
            lines += [f"certfile {self.certificate}", f"keyfile {key}"]
        self._config.write_text("\n".join(lines) + "\n")
        authority = self.certificate.read_text() if tls else ""
        self.broker = Broker("127.0.0.1", self.port, tls, USER * login, PASSWORD * login, authority)
        self.url = self.broker.url
        self.start()

    def start(self):
        """It keeps nothing on disk, so each start forgets every retained message."""
        with self.log.open("w") as log:
            self._process = subprocess.Popen([self._program, "-c", self._config], stdout=log, stderr=log)
        eventually(lambda: " running" in self.log.read_text())

    def stop(self):
        self._process.kill()
        self._process.wait()

    def retain(self, messages):
        with Connection(self.broker, "stranger") as connection:
            for topic, payload in messages.items():
                connection.retain(topic, payload)

    def retained(self):
        """Return every retained message, by topic."""
        found = {}
        with Connection(self.broker, "listener") as connection:
            connection.subscribe("#", lambda message: found.update({message.topic: message.payload.decode()}))
            connection.retain("end", "")  # it comes back after all that was retained
            connection.wait_until(lambda: found.pop("end", None) is not None)
        return found
