"""Importing photos from a stick: choose a folder or zip, watch the import, and read what came of it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from cabinet.naming import unused_name
from cabinet.photos.job import ImportJob
from cabinet.photos.report import ImportReport, Progress, Skipped
from cabinet.photos.shelf import BUILTIN, MAX_NAME_LETTERS, deck_names
from cabinet.photos.source import picture_sources, printable, suggested_name
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.pages.preview import show_preview
from cabinet.service.widgets.dialogs import Notice
from cabinet.service.widgets.listing import Listing, LongRows, Row, row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, removal_advice, search_drive
from cabinet.service.wording import brief, own_title
from cabinet.store.db.writer import Done, Failed
from cabinet.texts import Refusal
from cabinet.ui.hints import Icon
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_ORANGE, LIGHT_RED
from cabinet.ui.screen import Hint

T = TypeVar("T")
Uses = Callable[[str, Page], list[Row]]  # what can be done with the deck of this name, from the page that reports it


class Folder(NamedTuple):
    within: Path  # the stick may be mounted somewhere else next time
    name: str  # for its deck
    pictures: int


class Cancellable(Protocol):
    """An import that is under way."""

    @property
    def progress(self) -> Progress: ...

    def cancel(self) -> None: ...


Chosen = Callable[[Page, Folder, list[str]], None]  # given the list's page, the choice, and the cabinet's decks


def choose_folder(menu: Menu, chosen: Chosen, *, with_events: bool = False) -> None:
    """Offer the stick's folders and zips that hold pictures, or with `with_events` an event's file."""

    decks: list[str] = []

    def look(top: Path) -> list[Folder]:
        decks[:] = deck_names(menu.store.folder)
        sources = picture_sources(top, with_events=with_events)
        return [Folder(at.relative_to(top), suggested_name(at), pictures) for at, pictures in sources]

    search_drive(menu, "import", look, lambda found: menu.open(_Folders(menu, found, decks, chosen)), "no_pictures")


def import_from_drive(menu: Menu, uses: Uses, size: str) -> None:
    """Import a folder as a deck. `size` is that of the table which the photos are meant to fill."""

    def chosen(folders: Page, folder: Folder, decks: list[str]) -> None:
        """Ask before replacing a deck of the folder's name: many sticks have a DCIM."""
        start = partial(import_as, folders, folder)
        namesake = next((deck for deck in decks if deck.casefold() == folder.name.casefold()), None)
        if namesake is None:
            start(folder.name)
            return
        fresh = unused_name(folder.name, decks, MAX_NAME_LETTERS)
        rows = [
            row(menu, "keep_both", partial(start, fresh), fresh, verb="import", free=True),
            row(menu, "replace_deck", partial(start, namesake), namesake, verb="import", free=True),
        ]
        menu.open(Listing(menu, "name_taken", lambda: rows))

    def import_as(folders: Page, folder: Folder, name: str) -> None:
        def begin(top: Path, done: Done[ImportJob], failed: Failed) -> ImportJob:
            job = ImportJob(menu.store.folder, top / folder.within, name)
            menu.jobs.submit(job.wait, lambda _: done(job), failed)
            return job

        ImportPage(menu, name, begin, partial(imported, folders)).start()

    def imported(folders: Page, job: ImportJob, safe: bool) -> None:
        if job.refusal:
            tell_refused_import(menu, job.refusal, job.report, safe)
        elif job.report:
            menu.close(folders)
            menu.open(ImportResultPage(menu, job.name, job.name, job.report, safe, partial(uses, job.name), size))

    choose_folder(menu, chosen)


def tell_refused_import(menu: Menu, refusal: Refusal, report: ImportReport | None, safe: bool) -> None:
    words = f"{refusal.worded(menu.screen.texts)}\n\n{removal_advice(menu, safe)}"
    why = partial(_show_skipped, menu, report.skipped) if report and report.skipped else None
    menu.sound(Sound.DENY)
    menu.open(Notice(menu, "import", words, good=False, then=why, verb="why" if why else "ok"))


class _Folders(Listing):
    def __init__(self, menu: Menu, folders: list[Folder], decks: list[str], chosen: Chosen) -> None:
        super().__init__(menu, "folders", lambda: LongRows(folders, self._folder_row))
        self._decks, self._chosen = decks, chosen
        # When one folder holds all the pictures, its name suits the deck better than the stick's does.
        if len(folders) > 1 and not folders[0].within.parts and folders[1].pictures == folders[0].pictures:
            self.place = 1

    def _folder_row(self, _: int, folder: Folder) -> Row:
        menu, depth = self.menu, len(folder.within.parts)
        is_zip = folder.within.suffix.lower() == ".zip"
        label = printable(folder.within.name) if is_zip else "    " * (depth - 1) + folder.name
        label = label if depth else menu.text("word.whole_stick")
        words, choose = menu.text("help.folder", n=folder.pictures), partial(self._chosen, self, folder, self._decks)
        name = printable(str(folder.within))
        return Row(name, label, words, str(folder.pictures), choose, "import", icon="folder", free=True)


class ImportPage(UsbDriveJob[T]):
    """Shows an import's progress, and lets B cancel it. `begin` starts it, given the top of the stick."""

    _import: Cancellable | None = None

    def __init__(
        self,
        menu: Menu,
        name: str,
        begin: Callable[[Path, Done[T], Failed], Cancellable],
        then: Callable[[T, bool], None],
    ) -> None:
        def job(top: Path, done: Done[T], failed: Failed) -> None:
            self._import = begin(top, done, failed)

        super().__init__(menu, "import", job, then)
        self._name = name
        self._files_done = 0
        self._cancelling = False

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


class ImportResultPage(Listing):
    """Says what an import brought, under the rows of `uses`. `size` is None if no game is to show its photos."""

    def __init__(
        self,
        menu: Menu,
        name: str,
        deck: str,
        report: ImportReport,
        safe: bool,
        uses: Callable[[Page], list[Row]],
        size: str | None,
    ) -> None:
        super().__init__(menu, own_title(name), lambda: [*uses(self), *self._facts()])
        self._deck, self._report, self._safe, self._size = deck, report, safe, size
        menu.sound(Sound.SIGNED)

    def _facts(self) -> list[Row]:
        menu, texts, report = self.menu, self.screen.texts, self._report
        rows = []
        if self._deck != BUILTIN:
            rows.append(row(menu, "imported", partial(show_preview, menu, self._deck), report.faces))
        if report.skipped:
            show = partial(_show_skipped, menu, report.skipped)
            rows.append(row(menu, "skipped", show, len(report.skipped), colour=LIGHT_ORANGE))
        if self._size and (missing := report.missing(menu.store.settings.photo_options().photos_needed(self._size))):
            words = texts("decks.missing", size=self._size, n=missing)
            rows.append(Row("missing", menu.text("label.missing"), words, str(missing), colour=LIGHT_ORANGE))
        for name, has in (("card_back", report.back), ("logo", report.logo)):
            rows.append(row(menu, name, value=texts("word.yes" if has else "word.no")))
        name, colour, icon = ("safe", LIGHT_GREEN, "well") if self._safe else ("unsafe", LIGHT_RED, "alert")
        return [
            *rows,
            Row(name, menu.text(f"label.{name}"), removal_advice(menu, self._safe), colour=colour, icon=icon),
        ]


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
