"""`cabinet event`: makes an event of a folder, ends the running one, and exports one's results."""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cabinet.cli.data import open_store
from cabinet.cli.import_output import import_summary, refusal_with_reasons, show_progress_until
from cabinet.errors import BadInput
from cabinet.events.export import write_export
from cabinet.events.folder import EventImport, PreparedEvent, words_of_folder
from cabinet.naming import shortened_name
from cabinet.settings import EVENT_NAME
from cabinet.store.db.state import Event
from cabinet.store.store import Store
from cabinet.texts import Refusal, Texts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, dest="action")

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        return actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    create = action("create", "make an event of a folder or zip of photos, with an optional event.toml")
    create.add_argument("folder", metavar="FOLDER", type=_path, help="or a zip")
    create.add_argument("--start", action="store_true", help="start it, in place of any that is running")
    action("end", "end the running event; its results are kept")
    export = action("export", "write an event's ranking, its participants who consented, and a report")
    export.add_argument("name", metavar="NAME", help="the event's name")
    export.add_argument("folder", metavar="DIR", type=_path, help="it is made if it is missing")


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("it cannot be empty")
    return Path(text)


def run(args: argparse.Namespace) -> int:
    with open_store(args.data) as store:
        if args.action == "create":
            _create(store, args.folder, start=args.start)
        elif args.action == "end":
            _end(store)
        else:
            _export(store, _find(store, args.name), args.folder)
    return 0


def _create(store: Store, folder: Path, *, start: bool) -> None:
    texts, before = Texts(), store.events.running
    draft, pictures, report = _read_folder(EventImport(store, folder), texts)
    event = store.wait_for(store.events.add, draft, pictures, start)
    if (game := store.games.photo_game) and game.id in event.games:
        options = store.settings.photo_options()
        size = event.deck or str(store.settings.own[options.size])
        print(*import_summary(report, texts), sep="\n")
        if missing := report.missing(options.photos_needed(size)):
            print(texts("decks.missing", size=size, n=missing))
    if start and before:
        print(f"{before.name} has ended.")
    print(f"{event.name} is running." if start else f"{event.name} is ready. Start it in the menu, under Events.")


def _read_folder(job: EventImport, texts: Texts) -> PreparedEvent:
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(job.run)
        try:
            show_progress_until(future.done, lambda: job.progress, texts)
        finally:
            job.cancel()  # only after Ctrl-C is there anything left to cancel
    try:
        return future.result()
    except Refusal as refusal:
        raise refusal_with_reasons(refusal, job.report, texts) from None


def _end(store: Store) -> None:
    event = store.events.running
    if event:
        store.wait_for(store.events.end)
    print(f"{event.name} has ended." if event else "No event is running.")


def _export(store: Store, event: Event, folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"DIR must be a folder, and {folder} is a file")
    results = store.wait_for(store.events.results, event)
    print(*write_export(results, store.games, Texts(store.events.language_of(event)), folder), sep="\n")


def _find(store: Store, name: str) -> Event:
    """Find an event by its name, the name of the folder that it came from, or a title that it alone has."""
    events = store.events.all
    of_folder = shortened_name(words_of_folder(name), EVENT_NAME.most)
    for field, wanted in (("name", name), ("name", of_folder), ("title", name)):
        found = [event for event in events if getattr(event, field).casefold() == wanted.strip().casefold()]
        if len(found) == 1:
            return found[0]
    known = f"the events are {', '.join(event.name for event in events)}" if events else "there are none"
    raise BadInput(f"there is no event {json.dumps(name[:60], ensure_ascii=False)}: {known}")
