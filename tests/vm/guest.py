"""One qemu machine: its power switch, screen, keyboard, USB port, log, and a shell inside it.

The virtual cabinet (`pc`) and the tests of the SD image (tests/image) each say which machine it is.
"""

import base64
import json
import re
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image

PATIENCE_SECONDS = 900  # emulation on a busy host is very slow; every wait ends as soon as its condition holds
STICK_NODE = {"node-name": "stick"}


class PowerIsOff(Exception):
    pass


def wait_for(what, condition, seconds=PATIENCE_SECONDS, every=0.1):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(every)
    return found


class Guest:
    def __init__(self, disk, folder):
        self.disk = disk
        self.folder = folder  # for the log and the screenshots
        self.boots = 0
        self._sockets = Path(tempfile.mkdtemp(prefix="cabinet-vm-"))  # a socket's path must be short
        self._open = []
        self._qemu = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut_power()
        self._hang_up()
        shutil.rmtree(self._sockets)

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def power_on(self):
        self._hang_up()
        self.boots += 1
        self._log = self.folder / f"boot-{self.boots:02}.log"
        self._log.write_text("")
        common = ("-nodefaults", "-no-reboot", "-display", "none", *self._port("qmp"), "-mon", "qmp,mode=control")
        self._qemu = subprocess.Popen([*self._command(), *common], stdin=subprocess.DEVNULL)
        self._monitor = self._connect("qmp").makefile("rw")
        self._monitor.readline()
        self.qmp("qmp_capabilities")
        self._attach()

    def cut_power(self):
        """Whatever the guest had not yet handed to its disk is lost, as at the wall socket."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def shut_down(self):
        self._shell.sendall(b"systemctl poweroff\n")
        self.wait_until_off()

    def wait_until_off(self, seconds=PATIENCE_SECONDS, unless=bool):
        wait_for("the machine to stop", lambda: not self.is_on or unless(), seconds, every=0.5)
        assert self._qemu.poll() == 0

    def run(self, command, seconds=PATIENCE_SECONDS):
        status, text = self.attempt(command, seconds)
        assert status == 0, f"`{command}` ended with {status} in the guest:\n{text}"
        return text

    def attempt(self, command, seconds=PATIENCE_SECONDS):
        assert "\n" not in command
        try:
            self._shell.sendall(command.encode() + b"\n")
            return self._answer(seconds)
        except ConnectionError:
            raise PowerIsOff from None

    def write(self, path, text):
        self.run(f"echo {base64.b64encode(text.encode()).decode()} | base64 -d > {shlex.quote(path)} && sync")

    def log(self):
        """This boot's journal, in whole lines. It is on the host's disk, so it survives a power cut."""
        return self._log.read_text(errors="replace").rpartition("\n")[0]

    def qmp(self, command, **arguments):
        reply = self._ask_qemu(command, arguments)
        assert "return" in reply, reply
        return reply["return"]

    def keys(self, *together):
        self.qmp("send-key", keys=[{"type": "qcode", "data": key} for key in together], **{"hold-time": 80})
        time.sleep(0.15)

    def plug_in_stick(self, image):
        self.qmp("blockdev-add", driver="file", filename=str(image), **STICK_NODE)
        self.qmp("device_add", driver="usb-storage", drive="stick", id="stick", removable=True)
        wait_for("the stick", lambda: self.attempt("lsblk -no FSTYPE /dev/sda | grep fat")[0] == 0, every=1)

    def pull_out_stick(self):
        self.qmp("device_del", id="stick")
        wait_for("the stick to go", lambda: self.attempt("test -e /dev/sda")[0], every=1)
        # qemu frees a removed device in its own time, and refuses until then.
        wait_for("qemu to let go of the stick", lambda: "return" in self._ask_qemu("blockdev-del", STICK_NODE))

    def screenshot(self, name):
        path = self.folder / f"{name}.png"
        self.qmp("screendump", filename=str(path), format="png")
        with Image.open(path) as picture:
            return picture.convert("RGB")

    def _command(self):
        """qemu's command line, with sockets made by `_port`."""
        raise NotImplementedError

    def _attach(self):
        """Connect to the machine's own sockets, and wait for its shell."""
        raise NotImplementedError

    def _ask_qemu(self, command, arguments):
        try:
            self._monitor.write(json.dumps({"execute": command, "arguments": arguments}) + "\n")
            self._monitor.flush()
            while "event" in (reply := json.loads(self._monitor.readline())):
                pass
        except (ConnectionError, json.JSONDecodeError):
            raise PowerIsOff from None
        return reply

    def _port(self, name):
        return "-chardev", f"socket,id={name},path={self._sockets / name},server=on,wait=off"

    def _connect(self, name):
        link = socket.socket(socket.AF_UNIX)
        self._open.append(link)
        wait_for(f"qemu's {name} socket", lambda: not self.is_on or link.connect_ex(str(self._sockets / name)) == 0)
        assert self.is_on, "qemu did not start"
        return link

    def _hang_up(self):
        while self._open:
            self._open.pop().close()

    def _answer(self, seconds):
        self._shell.settimeout(seconds)
        heard = b""
        while not (end := re.search(rb"\n@@ (\d+)\n$", heard[-16:])):
            if not (more := self._shell.recv(65536)):
                raise PowerIsOff
            heard += more
        return int(end[1]), heard[: -len(end[0])].decode(errors="replace").strip()
