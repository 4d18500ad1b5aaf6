"""`cabinet install`: lay the system files and tell the system about them. `make install` ends by calling it."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.tools.install import quiet_boot, system_files
from cabinet.tools.install.system_files import UNIT, Change, Deed

SYSTEM = Path("/")
BASE = Path("/opt/cabinet")  # where install.sh keeps two virtual environments and the link `current`
HIDDEN_FROM_THE_SERVICE = ("/home", "/root", "/tmp", "/var/tmp")
DONE = {Deed.WRITE: "wrote", Deed.LINK: "linked", Deed.REMOVE: "removed", Deed.KEEP: "kept"}

OTHER_UNITS = "cabinet-*"
WATCHERS = ("cabinet-clock.timer", "cabinet-web.path", "cabinet-network.path", "cabinet-publish.path")
MAKE_USER_AND_FOLDER = (("systemd-sysusers", "cabinet.conf"), ("systemd-tmpfiles", "--create", "cabinet.conf"))
RELOAD = (("systemctl", "daemon-reload"), ("udevadm", "control", "--reload"))
# A first install starts nothing: taking tty1 would end the very login that the installer may be running in.
TAKE_UP = (
    *RELOAD,
    ("udevadm", "trigger", "--subsystem-match=gpio"),
    ("systemctl", "try-restart", "--no-block", UNIT, f"{OTHER_UNITS}.service"),
)
START_WATCHERS = (("systemctl", "start", "--no-block", *WATCHERS),)  # an upgrade may bring new ones
STOP = (("systemctl", "stop", UNIT, OTHER_UNITS),)
GIVE_BACK_TTY1 = (*RELOAD, ("systemctl", "start", "--no-block", "getty@tty1.service"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--root", type=_folder, metavar="DIR", help="lay the files under DIR, and start nothing")
    parser.add_argument("--dry-run", action="store_true", help="say what would be done, and do nothing")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--quiet-boot", action="store_true", help="also hide the Pi's boot messages")
    either.add_argument("--remove", action="store_true", help="take the files away; data and wiring stay")


def run(args: argparse.Namespace) -> int:
    job = _Job(args.root, args.dry_run)
    if args.root is None and not args.dry_run and os.geteuid() != 0:
        raise BadInput("this changes the system: run it with sudo, or give --root DIR or --dry-run")
    usual_mask = os.umask(0o022)  # polkit and the cabinet must be able to read what root writes
    try:
        if args.remove:
            _remove(job)
        else:
            _install(job, args.quiet_boot)
    finally:
        os.umask(usual_mask)
    return 0


def _folder(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("it cannot be empty")
    if Path(text).exists() and not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(text)


class _Job:
    def __init__(self, root: Path | None, dry_run: bool) -> None:
        self.root = root or SYSTEM
        self.on_this_system = root is None
        self.booted = self.on_this_system and (SYSTEM / "run/systemd/system").is_dir()  # not while an image is built
        self._dry_run = dry_run

    def make(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if not self._dry_run:
                change.make()
            verb = f"would {change.deed}" if self._dry_run else DONE[change.deed]
            print(f"{verb} {change.path}{change.why and f' ({change.why})'}")

    def call(self, commands: Iterable[tuple[str, ...]]) -> None:
        for command in commands:
            if self._dry_run:
                print("would run", *command)
                continue
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
            if done.returncode:
                raise BadInput(f"`{' '.join(command)}` failed: {' '.join(done.stderr.split())}")

    def conclude(self, words: str) -> None:
        if self.on_this_system and not self._dry_run:
            print(words)


def _program() -> Path:
    if Path(sys.prefix).resolve().parent == BASE:
        return BASE / "current/bin/cabinet"
    import sysconfig

    return Path(sysconfig.get_path("scripts"), "cabinet")


def _install(job: _Job, quiet: bool) -> None:
    program = _program()
    if job.on_this_system and any(program.is_relative_to(folder) for folder in HIDDEN_FROM_THE_SERVICE):
        raise BadInput(f"the service could not reach {program}: run `sudo make install` in the checkout instead")
    upgrade = (job.root / system_files.STARTS_AT_BOOT).is_symlink()
    job.make([*system_files.lay(job.root, program), *(quiet_boot.quieten(job.root) if quiet else ())])
    job.call(MAKE_USER_AND_FOLDER if job.on_this_system else ())
    job.call(TAKE_UP if job.booted else ())
    if upgrade:
        job.call(START_WATCHERS if job.booted else ())
        job.conclude("Upgraded. Scores, books, settings and wiring are as they were.")
    else:
        job.conclude(
            f"Installed. Describe your wiring in /{system_files.WIRING}, run `sudo cabinet doctor`, and reboot."
        )


def _remove(job: _Job) -> None:
    running_here = job.booted and (job.root / "etc/systemd/system" / UNIT).exists()
    job.call(STOP if running_here else ())
    job.make([*system_files.remove(job.root), *quiet_boot.restore(job.root)])
    job.call(GIVE_BACK_TTY1 if running_here else ())
    job.conclude("Removed. Scores and books stay in /var/lib/cabinet, and the wiring in /etc/cabinet.")
