"""The virtual cabinet's machine: a PC that boots its kernel directly, with a serial port for a coin acceptor."""

from tests.vm.debian import TREE
from tests.vm.guest import PATIENCE_SECONDS, Guest

QUICK_BOOT = (
    "systemd.unit=multi-user.target mitigations=off cryptomgr.notests no_timer_check nowatchdog audit=0 "
    "modprobe.blacklist=iTCO_wdt,lpc_ich,pcspkr,psmouse,ppdev,parport_pc,joydev,qemu_fw_cfg"
)


class PcGuest(Guest):
    coin_port = None

    def _command(self):
        [kernel], [initrd] = TREE.glob("boot/vmlinuz-*"), TREE.glob("boot/initrd.img-*")
        return [
            *("qemu-system-x86_64", "-M", "q35,sata=off,smbus=off", "-accel", "tcg,thread=single", "-m", "1024"),
            *("-cpu", "Nehalem"),  # on the default processor lgpio dies of an illegal instruction
            *("-kernel", kernel, "-initrd", initrd),
            *("-append", f"root=/dev/vda ro console=ttyS0 quiet fsck.repair=yes {QUICK_BOOT}"),
            *("-drive", f"file={self.disk},format=raw,if=virtio,cache=unsafe"),
            *("-device", "virtio-gpu-pci,xres=640,yres=480", "-device", "qemu-xhci"),
            *("-serial", f"file:{self._log}", *self._port("coins"), "-serial", "chardev:coins"),
            *("-device", "virtio-serial-pci", *self._port("ctl"), "-device", "virtserialport,chardev=ctl,name=ctl"),
        ]

    def _attach(self):
        self._shell, self.coin_port = self._connect("ctl"), self._connect("coins")
        self._answer(PATIENCE_SECONDS)
