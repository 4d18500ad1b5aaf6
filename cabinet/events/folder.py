"""Makes an event of a folder or zip: its `event.toml`, its logo and background, and its photos.

All that can be refused is checked before the photos are imported, and they go into a deck of a new name. So a folder
that is refused changes nothing.
"""

import shutil
import unicodedata
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cabinet import files
from cabinet.errors import BadInput
from cabinet.events.event_file import PICTURE_KEYS, read_event_file
from cabinet.naming import shortened_name, unused_name
from cabinet.photos.job import ImportJob
from cabinet.photos.look_pictures import convert_picture
from cabinet.photos.report import ImportReport, Progress, Unusable
from cabinet.photos.shelf import BUILTIN, MAX_NAME_LETTERS, deck_names
from cabinet.photos.source import EVENT_FILE_NAMES, Source, is_picture, open_source, printable
from cabinet.settings import EVENT_NAME, EVENT_TITLE
from cabinet.store.db.state import Event
from cabinet.store.event_looks import BACKGROUND, LOGO, looks_folder
from cabinet.store.store import Store
from cabinet.texts import Refusal, Texts
from cabinet.toml_file import TomlTable, read_toml
from cabinet.ui import font
from cabinet.ui.drawable import check_drawable

MAX_EVENT_FILE_BYTES = 64 << 10
_STEMS = {"logo": ("logo",), "background": ("background", "backdrop")}
_STORED_AS = {"logo": LOGO, "background": BACKGROUND}


class PreparedEvent(NamedTuple):
    """An event that is ready for `store.events.add`. Its deck, if it has one, is on the shelf."""

    event: Event
    look_pictures: dict[str, bytes]
    report: ImportReport


class EventImport:
    """Reads an event's folder. `run` blocks; `progress` and `cancel` are for another thread."""

    def __init__(self, store: Store, path: Path, *, number_if_taken: bool = False) -> None:
        """With `number_if_taken`, a folder's name that another event has gets a number instead of a refusal."""
        self._store, self._number_if_taken = store, number_if_taken
        self._path = path.parent if path.name.casefold() in EVENT_FILE_NAMES and path.is_file() else path
        self._job: ImportJob | None = None
        self._cancelled = False

    @property
    def progress(self) -> Progress:
        return self._job.progress if self._job else Progress()

    @property
    def report(self) -> ImportReport | None:
        """What came of the photos. After a refusal it says why none was usable."""
        return self._job.report if self._job else None

    def cancel(self) -> None:
        self._cancelled = True
        if self._job:
            self._job.cancel()

    def run(self) -> PreparedEvent:
        """Make the event. Raises BadInput, which for a fault in `event.toml` names the line."""
        data = self._store.folder
        with (
            open_source(self._path, leave_out=data) as source,
            TemporaryDirectory(prefix=".draft-", dir=files.make_folder(looks_folder(data))) as scratch,
        ):
            copier = _Copier(source, Path(scratch))
            event_file = _find_event_file(source)
            table = copier.read_table(event_file) if event_file else TomlTable({}, "", "")
            found = {key: path for key in PICTURE_KEYS if (path := _find_picture(source, table, key))}
            has_photos = any(is_picture(path) and path not in found.values() for path in source.files)
            if not (event_file or found or has_photos):
                raise Refusal("events.empty_folder")
            event = self._read_event(table, event_file, has_photos)
            pictures = {_STORED_AS[key]: copier.convert(path, is_logo=key == "logo") for key, path in found.items()}
        report = ImportReport(0, False, False, ())
        if has_photos and self._store.games.photo_game:
            deck = unused_name(event.name, [BUILTIN, *deck_names(data)], MAX_NAME_LETTERS)
            report = self._import_photos(deck, list(found.values()))
            event = event._replace(pictures=deck)
        elif self._cancelled:
            raise Refusal("decks.refused.cancelled")
        return PreparedEvent(event, pictures, report._replace(logo=LOGO in pictures))

    def _read_event(self, table: TomlTable, event_file: PurePosixPath | None, has_photos: bool) -> Event:
        """Return the file's event. Its name and title stand in for each other, and the folder's name for both."""
        events, photo_game = self._store.events, self._store.games.photo_game
        games = (photo_game.id,) if has_photos and photo_game else events.usual_games
        taken = [other.name for other in events.all]
        unnamed = unused_name("?", taken, EVENT_NAME.most)
        event = read_event_file(table, Event(name=unnamed, games=games), self._store)
        words = event.name
        if event.name == unnamed:
            words = (event_file and event_file.parent.name) or self._path.resolve().name
            words = words_of_folder(words) or Texts()("service.word.event")
            if event.title and font.undrawable(words):
                words = event.title
            check_drawable(words)
        title = event.title or shortened_name(words, EVENT_TITLE.most)
        name = unused_name(words, taken if self._number_if_taken else (), EVENT_NAME.most)
        return events.checked(event._replace(name=name, title=title), event)

    def _import_photos(self, deck: str, leave_out: list[PurePosixPath]) -> ImportReport:
        self._job = ImportJob(self._store.folder, self._path, deck, leave_out)
        if self._cancelled:
            self._job.cancel()
        return self._job.result()


def words_of_folder(name: str) -> str:
    """Return a folder's or a zip's name as words."""
    name = name[: -len(".zip")] if name.lower().endswith(".zip") else name
    return " ".join(unicodedata.normalize("NFC", printable(name)).replace("_", " ").split())


def _find_event_file(source: Source) -> PurePosixPath | None:
    """Return the event file that is nearest the top, since zipping often wraps a folder in another."""
    nearest = [path for path in source.event_files if len(path.parts) == len(source.event_files[0].parts)]
    if len(nearest) > 1:
        raise BadInput(f"{printable(str(nearest[0]))} and {printable(str(nearest[1]))}: a folder holds one event")
    return nearest[0] if nearest else None


def _find_picture(source: Source, table: TomlTable, key: str) -> PurePosixPath | None:
    """Return the picture that a key names, or else the one that is named after the key."""
    written = table.text(key).strip()
    if not written:
        return next((path for path in source.files if _folded(path.stem) in _STEMS[key] and is_picture(path)), None)
    wanted = PurePosixPath(_folded(written).replace("\\", "/")).parts
    for path in source.files:
        if tuple(map(_folded, path.parts[-len(wanted) :])) == wanted:
            return path
    advice = "; a colour goes under [colours]" if key == "background" and "." not in written else ""
    raise table.fault(key, f'the folder has no picture called "{written}"{advice}')


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


class _Copier:
    """Reads single files of a folder or zip, through a copy in a scratch folder."""

    def __init__(self, source: Source, scratch: Path) -> None:
        self._source, self._scratch = source, scratch

    def read_table(self, path: PurePosixPath) -> TomlTable:
        copy = self._copy(path)
        if copy.stat().st_size > MAX_EVENT_FILE_BYTES:
            raise BadInput(f"{path.name}: it is over its limit of {MAX_EVENT_FILE_BYTES >> 10} kB")
        return read_toml(copy, path.name)

    def convert(self, path: PurePosixPath, *, is_logo: bool) -> bytes:
        return convert_picture(self._copy(path), printable(path.name), is_logo=is_logo)

    def _copy(self, path: PurePosixPath) -> Path:
        copy = self._scratch / "copy"
        try:
            with self._source.open(path, self._scratch) as file, copy.open("wb") as target:
                shutil.copyfileobj(file, target)
        except Unusable as unusable:
            raise BadInput(f"{printable(path.name)}: {Texts()(unusable.reason)}") from None
        except OSError as fault:
            raise BadInput(f"{printable(path.name)}: {fault.strerror}") from None
        return copy
