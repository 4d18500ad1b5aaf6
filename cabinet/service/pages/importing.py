"""Importing photos from a stick: choose a folder or zip, watch the import, and read what came of it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cabinet.photos.job import ImportJob
from cabinet.photos.report import Report, Skipped
from cabinet.photos.shelf import MAX_NAME_LETTERS, deck_names
from cabinet.photos.source import picture_sources, printable, suggested_name
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.pages.preview import show_preview
from cabinet.service.widgets.dialogs import Notice, tell_failure
from cabinet.service.widgets.listing import Listing, LongRows, Row, row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, looking, parting
from cabinet.service.wording import brief, own_title, unused_name
from cabinet.store.db.writer import Done, Failed
from cabinet.ui.hints import Icon
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_ORANGE, LIGHT_RED
from cabinet.ui.screen import Hint

Uses = Callable[[str, Page], list[Row]]  # what can be done with the deck of this name, from the page that reports it


class _Folder(NamedTuple):
    within: Path  # the stick may be mounted somewhere else next time
    name: str  # for its deck
    pictures: int


def import_from_stick(menu: Menu, uses: Uses, size: str) -> None:
    """Offer the stick's folders and zips. `size` is that of the table which the photos are meant to fill."""

    def look(top: Path) -> tuple[list[_Folder], list[str]]:
        found = [_Folder(at.relative_to(top), suggested_name(at), pictures) for at, pictures in picture_sources(top)]
        return found, deck_names(menu.store.folder)

    def listed(found: tuple[list[_Folder], list[str]], safe: bool) -> None:
        if found[0]:
            menu.open(_Folders(menu, *found, uses, size))
        else:
            tell_failure(menu, "import", f"{menu.text('say.no_pictures')}\n\n{parting(menu, safe)}", errand.start)

    errand = UsbDriveJob(menu, "import", looking(menu, look), listed)
    errand.start()


class _Folders(Listing):
    def __init__(self, menu: Menu, folders: list[_Folder], decks: list[str], uses: Uses, size: str) -> None:
        super().__init__(menu, "folders", lambda: LongRows(folders, self._folder_row))
        self._decks, self._uses, self._size = decks, uses, size
        # When one folder holds all the pictures, its name suits the deck better than the stick's does.
        if len(folders) > 1 and not folders[0].within.parts and folders[1].pictures == folders[0].pictures:
            self.place = 1

    def _folder_row(self, _: int, folder: _Folder) -> Row:
        menu, depth = self.menu, len(folder.within.parts)
        is_zip = folder.within.suffix.lower() == ".zip"
        label = printable(folder.within.name) if is_zip else "    " * (depth - 1) + folder.name
        label = label if depth else menu.text("word.whole_stick")
        words, choose = menu.text("help.folder", n=folder.pictures), partial(self._choose, folder)
        name = printable(str(folder.within))
        return Row(name, label, words, str(folder.pictures), choose, "import", icon="folder", free=True)

    def _choose(self, folder: _Folder) -> None:
        """Import a folder, but ask before replacing a deck of its name: many sticks have a DCIM."""
        menu = self.menu
        namesake = next((deck for deck in self._decks if deck.casefold() == folder.name.casefold()), None)
        if namesake is None:
            self._import(folder, folder.name)
            return
        fresh = unused_name(folder.name, self._decks, MAX_NAME_LETTERS)
        rows = [
            row(menu, "keep_both", partial(self._import, folder, fresh), fresh, verb="import", free=True),
            row(menu, "replace_deck", partial(self._import, folder, namesake), namesake, verb="import", free=True),
        ]
        menu.open(Listing(menu, "name_taken", lambda: rows))

    def _import(self, folder: _Folder, name: str) -> None:
        _Import(self.menu, folder.within, name, self._imported).start()

    def _imported(self, job: ImportJob, safe: bool) -> None:
        menu = self.menu
        if job.report and not job.refusal:
            menu.close(self)
            menu.sound(Sound.SIGNED)
            menu.open(_Outcome(menu, job.name, job.report, safe, self._uses, self._size))
        elif job.refusal:
            words = f"{job.refusal.worded(self.screen.texts)}\n\n{parting(menu, safe)}"
            why = partial(_show_skipped, menu, job.report.skipped) if job.report and job.report.skipped else None
            menu.sound(Sound.DENY)
            menu.open(Notice(menu, "import", words, good=False, then=why, verb="why" if why else "ok"))


class _Import(UsbDriveJob[ImportJob]):
    def __init__(self, menu: Menu, within: Path, name: str, then: Callable[[ImportJob, bool], None]) -> None:
        super().__init__(menu, "import", self._begin, then)
        self._within, self._name = within, name
        self._import: ImportJob | None = None
        self._files_done = 0
        self._cancelling = False

    def _begin(self, top: Path, done: Done[ImportJob], failed: Failed) -> None:
        self._import = job = ImportJob(self.menu.store.folder, top / self._within, self._name)
        self.menu.jobs.submit(job.wait, lambda _: done(job), failed)

    @property
    def help(self) -> str:
        return self.menu.text("say.cancelling") if self._cancelling else super().help

    @property
    def hints(self) -> Sequence[Hint]:
        return ((Icon.B, "service.hint.cancel"),) if self._import and self.working else super().hints

    def progress(self) -> tuple[str, float | None]:
        if not (self._import and self._import.progress.total):
            return super().progress()
        done, total = self._import.progress
        words = self.screen.texts("decks.progress", done=min(done + 1, total), total=total)
        return f"{brief(self._name)}\n{words}", done / total

    def step(self, keys: Keys) -> None:
        if self._import and self._import.progress.done != self._files_done:  # slow is not hung
            self._files_done, self.age_ticks = self._import.progress.done, 0
        if keys.back and self._import:
            self._cancelling = True
            self._import.cancel()
        super().step(keys)

    def closed(self) -> None:
        if self._import:
            self._import.cancel()


class _Outcome(Listing):
    def __init__(self, menu: Menu, name: str, report: Report, safe: bool, uses: Uses, size: str) -> None:
        super().__init__(menu, own_title(name), lambda: [*uses(name, self), *self._facts()])
        self._name, self._report, self._safe, self._size = name, report, safe, size

    def _facts(self) -> list[Row]:
        menu, texts, report = self.menu, self.screen.texts, self._report
        rows = [row(menu, "imported", partial(show_preview, menu, self._name), report.faces)]
        if report.skipped:
            show = partial(_show_skipped, menu, report.skipped)
            rows.append(row(menu, "skipped", show, len(report.skipped), colour=LIGHT_ORANGE))
        if missing := report.missing(menu.store.settings.photo_options().photos_needed(self._size)):
            words = texts("decks.missing", size=self._size, n=missing)
            rows.append(Row("missing", menu.text("label.missing"), words, str(missing), colour=LIGHT_ORANGE))
        for name, has in (("card_back", report.back), ("logo", report.logo)):
            rows.append(row(menu, name, value=texts("word.yes" if has else "word.no")))
        name, colour, icon = ("safe", LIGHT_GREEN, "well") if self._safe else ("unsafe", LIGHT_RED, "alert")
        return [*rows, Row(name, menu.text(f"label.{name}"), parting(menu, self._safe), colour=colour, icon=icon)]


def _show_skipped(menu: Menu, skipped: Sequence[Skipped]) -> None:
    """List each reason, and under it the files that it applies to."""
    files: dict[str, list[str]] = {}
    for file, reason in skipped:
        files.setdefault(reason, []).append(file)
    lines = [(reason, file) for reason, names in files.items() for file in (None, *names)]

    def line_row(_: int, line: tuple[str, str | None]) -> Row:
        reason, file = line
        why = menu.screen.texts(reason)
        if file is None:
            words, number = menu.text("help.skipped_reason"), str(len(files[reason]))
            return Row(reason, why[:1].upper() + why[1:], words, number, colour=LIGHT_ORANGE)
        return Row(file, f"   {file}", f"{brief(Path(file).name)}: {why}", free=True)

    menu.open(Listing(menu, "skipped", lambda: LongRows(lines, line_row)))
