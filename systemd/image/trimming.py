"""What a cabinet's boot does without. `make image-test` measures the gain against Debian's stock units."""

from pathlib import Path

from .host import link, put

# Started when the service menu first needs them, and not at boot.
ON_DEMAND = "udisks2.service systemd-logind.service dbus.service"
# Never started. The system is read-only and finished, has no logins, and uses none of these file systems.
MASKED = """
    getty.target getty@.service systemd-user-sessions.service systemd-ask-password-console.path
    systemd-ask-password-wall.path ldconfig.service systemd-sysusers.service systemd-hwdb-update.service
    systemd-journal-catalog-update.service systemd-update-done.service systemd-firstboot.service
    systemd-machine-id-commit.service systemd-remount-fs.service systemd-modules-load.service systemd-binfmt.service
    proc-sys-fs-binfmt_misc.automount systemd-pstore.service systemd-tmpfiles-setup-dev-early.service
    dev-hugepages.mount dev-mqueue.mount sys-fs-fuse-connections.mount sys-kernel-config.mount sys-kernel-debug.mount
    sys-kernel-tracing.mount modprobe@.service e2scrub_reap.service e2scrub_all.timer dpkg-db-backup.timer
    systemd-creds.socket systemd-initctl.socket systemd-sysext.socket systemd-udev-load-credentials.service
    systemd-pcrextend.socket systemd-pcrlock.socket systemd-pcrmachine.service systemd-pcrphase.service
    systemd-pcrphase-sysinit.service systemd-tpm2-setup.service systemd-tpm2-setup-early.service
    systemd-hibernate-clear.service apt-daily.timer apt-daily-upgrade.timer tmp.mount run-lock.mount
    kmod-static-nodes.service systemd-tmpfiles-setup-dev.service systemd-sysctl.service systemd-random-seed.service
    systemd-journal-flush.service
"""
GENERATORS = "fstab getty gpt-auto hibernate-resume rc-local run system-update sysv tpm2"
# udev tries every rule on every device. These are for hardware that no cabinet has.
UDEV_RULES = """
    60-autosuspend 60-cdrom_id 60-dmi-id 60-fido-id 60-infiniband 60-persistent-storage-mtd 60-persistent-storage-tape
    60-persistent-v4l 60-sensor 64-btrfs 70-camera 70-memory 70-uaccess 71-seat 73-seat-late 75-probe_mtd 90-iocost
    90-nm-thunderbolt 96-e2scrub
"""
# At boot udev is not told of the kinds of device that need no driver loaded and no group given. The built-in serial
# ports do need a group, and get it from a tmpfiles line, which is quicker than a pass over all the consoles.
COLDPLUG_SKIPS = """
    acpi bdi block clockevents clocksource container cpu devlink dma event_source genpd leds mem memory memory_tiering
    misc mmc mmc_host node nvmem regulator serial-base thermal tty vc vtconsole wakeup workqueue
"""
SERIAL_PORTS = "z /dev/ttyS* 0660 root dialout\nz /dev/ttyAMA* 0660 root dialout\n"
TMPFILES = """
    20-systemd-shell-extra 20-systemd-ssh-generator 20-systemd-stub credstore home openssh-client provision
    static-nodes-permissions systemd-network systemd-nologin systemd-pstore x11
"""
COLDPLUG = f"""\
[Service]
ExecStart=
ExecStart=-udevadm trigger --type=devices --action=add {" ".join(f"-S {kind}" for kind in COLDPLUG_SKIPS.split())}
"""
# The card has no policy for the other security modules, and no use for tracing.
KERNEL_ARGUMENTS = "audit=0 lsm=landlock,lockdown,yama cryptomgr.notests initcall_blacklist=tracer_init_tracefs"


def trim(root: Path) -> None:
    units = root / "etc/systemd/system"
    for unit in ON_DEMAND.split():
        disable(root, unit)
    for unit in MASKED.split():
        disable(root, unit)
        link(units / unit, "/dev/null")
    for name in GENERATORS.split():
        link(root / f"etc/systemd/system-generators/systemd-{name}-generator", "/dev/null")
    for name in UDEV_RULES.split():
        link(root / f"etc/udev/rules.d/{name}.rules", "/dev/null")
    for name in TMPFILES.split():
        link(root / f"etc/tmpfiles.d/{name}.conf", "/dev/null")
    put(root / "etc/tmpfiles.d/serial-ports.conf", SERIAL_PORTS)
    put(units / "systemd-udev-trigger.service.d/image.conf", COLDPLUG)


def disable(root: Path, unit: str) -> None:
    """Take a unit out of the boot. It can still be started by name."""
    for folder in ("etc/systemd/system", "usr/lib/systemd/system"):
        for wants in (root / folder).glob("*.wants"):
            (wants / unit).unlink(missing_ok=True)
