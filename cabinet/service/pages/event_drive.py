"""An event and the USB stick: making one from a folder, and writing the client's export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.events.export import new_export_folder, write_export
from cabinet.events.folder import EventImport, PreparedEvent
from cabinet.photos.report import ImportReport
from cabinet.service.page import Menu, Page
from cabinet.service.pages.importing import Folder, ImportPage, ImportResultPage, choose_folder, tell_refused_import
from cabinet.service.widgets.listing import Row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, tell_done
from cabinet.service.wording import quoted
from cabinet.store.db.faults import refusal_for
from cabinet.store.db.state import Event
from cabinet.store.db.writer import Done, Failed
from cabinet.store.event_results import Results
from cabinet.texts import Refusal, Texts

Uses = Callable[[Event, Page], list[Row]]  # what can be done with the new event, from the page that reports it
_Answer = tuple[Event | Refusal, ImportReport | None]


def event_from_drive(menu: Menu, uses: Uses) -> None:
    def chosen(folders: Page, folder: Folder, _: list[str]) -> None:
        def begin(top: Path, done: Done[_Answer], failed: Failed) -> EventImport:
            job = EventImport(menu.store, top / folder.within, number_if_taken=True)  # many sticks have a DCIM
            menu.jobs.submit(partial(_read, job), partial(add, done), lambda refusal: done((refusal, job.report)))
            return job

        ImportPage(menu, folder.name, begin, partial(ended, folders)).start()

    def add(done: Done[_Answer], prepared: PreparedEvent) -> None:
        def answered(answer: Event | Refusal) -> None:
            done((answer, prepared.report))

        menu.store.events.add(prepared.event, prepared.look_pictures, False, answered, answered)

    def ended(folders: Page, answer: _Answer, safe: bool) -> None:
        event, report = answer
        if isinstance(event, Refusal):
            tell_refused_import(menu, event, report, safe)
        elif report is not None:
            menu.close(folders)
            size = _table_size(menu, event)
            menu.open(ImportResultPage(menu, event.name, event.pictures, report, safe, partial(uses, event), size))

    choose_folder(menu, chosen, with_events=True)


def _table_size(menu: Menu, event: Event) -> str | None:
    """Return the size of table that the event's photos have to fill, or None if none of its games shows photos."""
    game, settings = menu.catalogue.photo_game, menu.store.settings
    if game is None or game.id not in event.games:
        return None
    return event.deck or str(settings.own[settings.photo_options().size])


def _read(job: EventImport) -> PreparedEvent:
    try:
        return job.run()
    except Refusal:
        raise
    except BadInput as fault:
        raise Refusal("events.folder_refused", cause=quoted(fault)) from None


def export_event(menu: Menu, event: Event) -> None:
    store = menu.store

    def write(top: Path, results: Results) -> list[Path]:
        texts = Texts(store.events.language_of(event))
        try:
            return write_export(results, menu.catalogue, texts, new_export_folder(top, event))
        except OSError as fault:
            raise refusal_for(fault, top) from None

    def job(top: Path, done: Done[list[Path]], failed: Failed) -> None:
        store.events.results(event, lambda found: menu.jobs.submit(partial(write, top, found), done, failed), failed)

    def exported(files: list[Path], safe: bool) -> None:
        tell_done(menu, "export_event", safe, folder=files[0].parent.name)

    UsbDriveJob(menu, "export_event", job, exported, writes=True).start()
