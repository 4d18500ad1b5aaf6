"""The two emulated boards that boot the card. Both run its boot script in U-Boot; the card holds nothing for tests.

The kernel's command line, which the Pi's firmware would supply, asks systemd to copy the journal to a serial port and
to open a root shell. The guest's clock counts one nanosecond an instruction, so a busy host cannot make it time out.
"""

import os
import re
from pathlib import Path

from systemd.image.card import UBOOT, make_environment
from systemd.image.host import run
from systemd.image.layout import RECIPE
from tests.vm.guest import PATIENCE_SECONDS, PowerIsOff
from tests.vm.watched import WatchedCabinet

LOG_TO_CONSOLE = "systemd.journald.forward_to_console=1"
VIRT_UBOOT = Path("/usr/lib/u-boot/qemu_arm64/u-boot.bin")
VIRT_FLASH_BYTES = 64 << 20
VIRT_ENVIRONMENT_BYTES = 0x40000
KEYS = {"a": "ctrl", "b": "alt", "start": "1", "coin": "5", "service": "f2"}  # the arrows go by their own names
REST_SECONDS = 0.12
SHELL_LOOP = (
    'stty raw -echo; renice -n -20 $$; exec 4<> <(:); rest() { read -r -t "$1" -u 4 || :; }; '
    "export LANG=C.UTF-8 SYSTEMD_COLORS=0; printf '\\n@@ 0\\n'; while read -r line; do "
    "(eval \"$line\") </dev/null 2>&1 | cat; printf '\\n@@ %s\\n' ${PIPESTATUS[0]}; done\n"
)


class Board(WatchedCabinet):
    arguments = ""  # more for the kernel's command line

    @property
    def slot(self):
        """The slot that U-Boot chose last."""
        return re.findall(r"Starting slot (\w)", self.log())[-1]

    @property
    def cpu_seconds(self):
        """The host's processor time that this run of the emulator has taken."""
        user, system = Path(f"/proc/{self._qemu.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Pi3(Board):
    """qemu's raspi3b, with the card's own U-Boot. Its USB is unreliable, so it has no keys and no stick."""

    # qemu has no VideoCore. Without one that driver fails, and its threads go on using memory that it has freed.
    arguments = "modprobe.blacklist=vchiq"
    SYSTEM_TIMER = 0x3F003004
    GPIO_SET = 0x3F20001C

    @property
    def seconds_on(self):
        """The guest's time since power-on, from the board's own microsecond counter."""
        return int(self._poke(f"readl {self.SYSTEM_TIMER}").split()[1], 16) / 1e6

    def serial_port(self):
        return self._connect("serial")

    def _command(self):
        tree = self.disk.copy_from_boot_partition("bcm2837-rpi-3-b.dtb", self.folder)
        kind, serial = self._port("serial")
        return [
            *("qemu-system-aarch64", "-M", "raspi3b", "-accel", "tcg,thread=single", "-icount", "shift=0,sleep=off"),
            *("-kernel", UBOOT, "-dtb", tree, "-append", f"console=ttyS1 {LOG_TO_CONSOLE} {self.arguments}"),
            *("-drive", f"file={self.disk},format=raw,if=sd,cache=unsafe"),
            *(kind, f"{serial},logfile={self._log}", "-serial", "null", "-serial", "chardev:serial"),
            *("-qtest", f"unix:{self._sockets}/bus,server=on,wait=off", "-qtest-log", "/dev/null"),
        ]

    def _attach(self):
        self._bus = self._connect("bus").makefile("rw")
        self._poke(f"writel {self.GPIO_SET} 0x0fffffff")  # qemu has no pull-ups, so every switch would be closed

    def _poke(self, command):
        print(command, file=self._bus, flush=True)
        return self._bus.readline()


class Virt(Board):
    """qemu's generic board with a GPU, USB and a shell. Debian's U-Boot for it runs the card's boot script."""

    with_shell = True
    devices = ()

    def press(self, *controls, rest=REST_SECONDS):
        for control in controls:
            self.qmp("send-key", keys=[{"type": "qcode", "data": KEYS.get(control, control)}], **{"hold-time": 60})
            self.run(f"rest {0.06 + rest}")

    def power_on_unattended(self):
        """Switch on without waiting for the shell, which may never come."""
        self.with_shell = False
        try:
            self.power_on()
        finally:
            self.with_shell = True

    def _command(self):
        return [
            *("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-m", "1024", "-icount", "shift=0"),
            *("-bios", VIRT_UBOOT, "-drive", f"file={self._uboot_environment()},format=raw,if=pflash,index=1"),
            *("-drive", f"file={self.disk},format=raw,if=none,id=card,cache=unsafe"),
            *("-device", "virtio-blk-device,drive=card", "-device", "virtio-gpu-pci,xres=320,yres=240"),
            *("-device", "qemu-xhci", "-device", "usb-kbd", "-serial", f"file:{self._log}"),
            *("-device", "virtio-serial-pci", *self._port("shell"), "-device", "virtconsole,chardev=shell"),
            *self.devices,
        ]

    def _uboot_environment(self):
        """The card's environment, with this board's disk and memory, and the part that the Pi's firmware plays."""
        arguments = f"console=ttyAMA0 {LOG_TO_CONSOLE} systemd.debug_shell=hvc0 {self.arguments}"
        firmware = "fdt addr ${fdtcontroladdr}; fdt move ${fdtcontroladdr} ${fdt_addr}; "
        firmware += f'fdt set /chosen bootargs "{arguments}"'
        lines = (RECIPE / "boot/uboot.env.txt").read_text().replace("mmc", "virtio").replace("0x024", "0x424")
        flash = self.folder / "uboot-flash.img"
        more = f"ram=0x40000000\nfdt_addr=0x42600000\npreboot=virtio scan; {firmware}\n"
        make_environment(lines + more, VIRT_ENVIRONMENT_BYTES, flash)
        run("truncate", f"--size={VIRT_FLASH_BYTES}", flash)
        return flash

    def _attach(self):
        self._shell = self._connect("shell")
        if self.with_shell:
            self._shell.settimeout(PATIENCE_SECONDS)
            heard = b""
            while b"# " not in heard:
                if not (more := self._shell.recv(4096)):
                    raise PowerIsOff
                heard += more
            self._shell.sendall(SHELL_LOOP.encode())
            self._answer(PATIENCE_SECONDS)
