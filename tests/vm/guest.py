"""One qemu machine: its power switch, screen, keyboard, log, serial port and a shell inside it."""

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

from tests.vm.debian import TREE

PATIENCE_SECONDS = 300  # emulation on a busy host is very slow; every wait ends as soon as its condition holds
QUICK_BOOT = (
    "systemd.unit=multi-user.target mitigations=off cryptomgr.notests no_timer_check nowatchdog audit=0 "
    "modprobe.blacklist=iTCO_wdt,lpc_ich,pcspkr,psmouse,ppdev,parport_pc,joydev,qemu_fw_cfg"
)


class PowerIsOff(Exception):
    pass


def wait_for(what, condition, seconds=PATIENCE_SECONDS, every=0.05):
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
        self.coin_port = None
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
        self._qemu = subprocess.Popen(self._command(), stdin=subprocess.DEVNULL)
        self._shell, self.coin_port = self._connect("ctl"), self._connect("coins")
        self._monitor = self._connect("qmp").makefile("rw")
        self._monitor.readline()
        self.qmp("qmp_capabilities")
        self._answer(PATIENCE_SECONDS)

    def cut_power(self):
        """Whatever the guest had not yet handed to its disk is lost, as at the wall socket."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def shut_down(self):
        self._shell.sendall(b"systemctl poweroff\n")
        self.wait_until_off()

    def wait_until_off(self):
        assert self._qemu.wait(PATIENCE_SECONDS) == 0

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
        self._monitor.write(json.dumps({"execute": command, "arguments": arguments}) + "\n")
        self._monitor.flush()
        while "event" in (reply := json.loads(self._monitor.readline())):
            pass
        assert "return" in reply, reply
        return reply["return"]

    def keys(self, *together):
        self.qmp("send-key", keys=[{"type": "qcode", "data": key} for key in together], **{"hold-time": 80})
        time.sleep(0.15)

    def screenshot(self, name):
        path = self.folder / f"{name}.png"
        self.qmp("screendump", filename=str(path), format="png")
        with Image.open(path) as picture:
            return picture.convert("RGB")

    def _command(self):
        def port(name):
            return f"socket,id={name},path={self._sockets / name},server=on,wait=off"

        [kernel], [initrd] = TREE.glob("boot/vmlinuz-*"), TREE.glob("boot/initrd.img-*")
        return [
            *(
                "qemu-system-x86_64",
                "-M",
                "q35,sata=off,smbus=off",
                "-nodefaults",
                "-accel",
                "tcg",
                "-smp",
                "2",
                "-m",
                "1024",
                "-no-reboot",
            ),
            *("-cpu", "Nehalem"),  # on the default processor lgpio dies of an illegal instruction
            *("-nic", "none", "-display", "none", "-kernel", kernel, "-initrd", initrd),
            *("-append", f"root=/dev/vda ro console=ttyS0 quiet fsck.repair=yes {QUICK_BOOT}"),
            *("-drive", f"file={self.disk},format=raw,if=virtio"),
            *("-vga", "none", "-device", "virtio-gpu-pci,xres=640,yres=480", "-device", "qemu-xhci"),
            *("-serial", f"file:{self._log}", "-chardev", port("coins"), "-serial", "chardev:coins"),
            *("-chardev", port("qmp"), "-mon", "chardev=qmp,mode=control"),
            *(
                "-device",
                "virtio-serial-pci",
                "-chardev",
                port("ctl"),
                "-device",
                "virtserialport,chardev=ctl,name=ctl",
            ),
        ]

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
