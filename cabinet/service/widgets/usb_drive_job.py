"""Running one job on a USB stick: mount it, do the job, unmount it.

The stick is never mounted while the menu waits for a key, so whenever the operator is asked anything it can be pulled.
The stick is unmounted even if the page has been closed meanwhile.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from cabinet.service.page import Menu, Title
from cabinet.service.widgets.dialogs import Notice, tell_failure
from cabinet.service.widgets.waiting import Waiting
from cabinet.store.db.writer import Done, Failed
from cabinet.texts import Refusal
from hardware.usb_drive import DriveError, Volume

T = TypeVar("T")
Job = Callable[[Path, Done[T], Failed], object]  # given the top folder of the stick

_DRIVE_WORDS = {
    "store.full": "service.say.stick_full",
    "store.read_only": "service.say.stick_read_only",
    "store.missing": "service.say.stick_lost",
    "store.disk_fault": "service.say.stick_lost",
}


def removal_advice(menu: Menu, safe: bool) -> str:
    return menu.text("say.safe_to_pull") if safe else menu.screen.texts("stick.unmount")


def reading_job(menu: Menu, look: Callable[[Path], T]) -> Job[T]:
    """Make a job of a function that only reads the stick."""

    def guarded(top: Path) -> T:
        try:
            return look(top)
        except OSError:
            raise Refusal("service.say.stick_lost") from None

    return lambda top, done, failed: menu.jobs.submit(partial(guarded, top), done, failed)


class UsbDriveJob(Waiting, Generic[T]):
    def __init__(
        self, menu: Menu, title: Title, job: Job[T], then: Callable[[T, bool], object], *, writes: bool = False
    ) -> None:
        """Prepare a job, which `start` runs. `then` gets the job's result, and whether the stick is safe to pull."""
        super().__init__(menu, title, working=True)
        self._job, self._then, self._writes = job, then, writes
        self._drive = menu.usb_drive()
        self._phase = "opening"

    @property
    def help(self) -> str:
        return self.menu.text("help.stick_busy")

    def progress(self) -> tuple[str, float | None]:
        return self.menu.text(f"say.stick_{self._phase}"), None

    def start(self) -> None:
        self.age_ticks, self._phase = 0, "opening"
        self.menu.open(self)
        self.menu.jobs.submit(self._mount, self._mounted, self._not_mounted)

    def _mount(self) -> Volume:
        try:
            return self._drive.mount()
        except DriveError as error:
            self._release()
            raise Refusal(f"stick.{error.fault}") from None

    def _release(self) -> bool:
        try:
            self._drive.release()
        except DriveError:
            return False
        return True

    def _not_mounted(self, refusal: Refusal) -> None:
        self.answered(lambda: tell_failure(self.menu, self.title, refusal.worded(self.screen.texts), self.start))

    def _mounted(self, volume: Volume) -> None:
        def done(result: T) -> None:
            self._unmount_then(partial(self._then, result))

        def failed(refusal: Refusal) -> None:
            self._unmount_then(partial(self._tell_refusal, _without_mount_path(refusal, volume.folder)))

        self._phase = "writing" if self._writes else "reading"
        if self._writes and volume.read_only:
            failed(Refusal("service.say.stick_read_only"))
        else:
            self._job(volume.folder, done, failed)

    def _unmount_then(self, then: Callable[[bool], object]) -> None:
        def released(safe: bool) -> None:
            self.answered(partial(then, safe))

        self._phase = "closing"
        self.menu.jobs.submit(self._release, released, lambda _: released(False))

    def _tell_refusal(self, refusal: Refusal, safe: bool) -> None:
        tell_failure(self.menu, self.title, f"{refusal.worded(self.screen.texts)}\n\n{removal_advice(self.menu, safe)}")


def search_drive(
    menu: Menu, title: Title, look: Callable[[Path], list[T]], offer: Callable[[list[T]], object], none_found: str
) -> None:
    """Pass what `look` finds on the stick to `offer`. If that is nothing, say `none_found` and offer to look again."""

    def searched(found: list[T], safe: bool) -> None:
        if found:
            offer(found)
        else:
            tell_failure(menu, title, f"{menu.text(f'say.{none_found}')}\n\n{removal_advice(menu, safe)}", job.start)

    job = UsbDriveJob(menu, title, reading_job(menu, look), searched)
    job.start()


def tell_done(menu: Menu, name: str, safe: bool, /, **fields: object) -> None:
    """Say `service.done.<name>`, and whether the stick is safe to pull."""
    words = f"{menu.text(f'done.{name}', **fields)}\n\n{removal_advice(menu, safe)}"
    menu.open(Notice(menu, name, words, good=safe))


def _without_mount_path(refusal: Refusal, top: Path) -> Refusal:
    """Reword a refusal that names a path, since the operator knows only the stick and the files on it."""
    place = refusal.fields.get("place")
    if not isinstance(place, Path) or not place.is_relative_to(top):
        return refusal
    if refusal.key in _DRIVE_WORDS:
        return Refusal(_DRIVE_WORDS[refusal.key])
    return Refusal(refusal.key, **{**refusal.fields, "place": place.name[:60]})
