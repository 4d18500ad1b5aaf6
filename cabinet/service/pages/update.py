"""Updating the system from a USB stick: find a bundle, show both versions, install it and restart."""

import logging
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from cabinet.photos.source import printable
from cabinet.service.page import Menu
from cabinet.service.widgets.dialogs import ask, tell
from cabinet.service.widgets.listing import Listing, Row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, reading_job, search_drive
from cabinet.service.widgets.waiting import host_job, wait
from cabinet.texts import Refusal
from cabinet.ui import font
from hardware.host.updates import BUNDLE_SUFFIX, UpdateError, Updater, open_updater
from hardware.ports import Host, PowerAction

T = TypeVar("T")

MAX_ENTRIES = 10_000
MAX_BUNDLES = 50
MAX_CAUSE_LENGTH = 120
VERSION_WIDTH = 190

logger = logging.getLogger(__name__)


def update(menu: Menu, host: Host) -> None:
    """Look for bundles at the top of the stick. A single one is offered at once, and several in a list."""

    def found(names: list[str]) -> None:
        if len(names) == 1:
            _offer(menu, host, names[0])
        else:
            rows = [_bundle_row(menu, host, name) for name in names]
            menu.open(Listing(menu, "update", lambda: rows))

    search = partial(search_drive, menu, "update", _bundles_in, found, "no_update")
    wait(menu, "update", partial(menu.jobs.submit, _updater), lambda _: search())


def _updater() -> Updater:
    if updater := open_updater():
        return updater
    raise Refusal("service.say.update_needs_image")


def _bundles_in(top: Path) -> list[str]:
    """Return the bundles' names, latest first."""
    paths = islice(top.iterdir(), MAX_ENTRIES)
    bundles = [path for path in paths if path.suffix.lower() == BUNDLE_SUFFIX and not path.name.startswith(".")]
    return [path.name for path in sorted(bundles, key=lambda path: -path.stat().st_mtime)[:MAX_BUNDLES]]


def _bundle_row(menu: Menu, host: Host, name: str) -> Row:
    label, offer = printable(name), partial(_offer, menu, host, name)
    return Row(label, label, menu.text("help.update_file"), act=offer, free=True)


def _with_refusals(action: Callable[[Updater, Path], T], name: str, top: Path) -> T:
    try:
        return action(_updater(), top / name)
    except UpdateError as error:
        logger.warning("the update was refused (%s): %s", error.fault, error)
        raise Refusal(f"service.say.update_{error.fault}", cause=str(error)[-MAX_CAUSE_LENGTH:]) from None


def _offer(menu: Menu, host: Host, name: str) -> None:
    def read_versions(updater: Updater, bundle: Path) -> tuple[str, str]:
        return updater.version, updater.version_in(bundle)

    def checked(versions: tuple[str, str], _safe: bool) -> None:
        old, new = (font.shorten(printable(version), VERSION_WIDTH) for version in versions)
        logger.info("version %s is offered in place of %s", new, old)
        ask(menu, "update", Installation(menu, host, name).start, old=old, new=new)

    UsbDriveJob(menu, "update", reading_job(menu, partial(_with_refusals, read_versions, name)), checked).start()


class Installation(UsbDriveJob[None]):
    """Installs a bundle with a progress bar, and then restarts the computer."""

    def __init__(self, menu: Menu, host: Host, name: str) -> None:
        super().__init__(menu, "update", reading_job(menu, partial(_with_refusals, self._install, name)), self._restart)
        self._host = host
        self._per_cent = 0  # written by the job's thread

    def progress(self) -> tuple[str, float | None]:
        return self.menu.text("say.updating", n=self._per_cent), self._per_cent / 100

    def _install(self, updater: Updater, bundle: Path) -> None:
        updater.install(bundle, self._note_progress)
        logger.info("the update is installed")

    def _note_progress(self, per_cent: int) -> None:
        self._per_cent = per_cent

    def _restart(self, _: None, _safe: bool) -> None:
        menu = self.menu
        restart = host_job(menu, partial(self._host.power, PowerAction.RESTART))
        wait(menu, "restart", restart, lambda _: tell(menu, "update", "updated"))
