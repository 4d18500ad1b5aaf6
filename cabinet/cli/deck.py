"""`cabinet deck import FOLDER --name NAME`: a folder or zip of photos becomes a picture deck."""

import argparse
import json
import shlex
import sys
from pathlib import Path

from cabinet.cli.data import open_store
from cabinet.cli.import_output import import_summary, refusal_with_reasons, show_progress_until
from cabinet.errors import BadInput
from cabinet.games.game import PhotoOptions
from cabinet.photos.job import ImportJob
from cabinet.photos.report import ImportReport
from cabinet.texts import Texts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    summary = "copy the pictures of a folder or zip into a deck, replacing any deck of that name"
    importing = parser.add_subparsers(required=True, dest="action").add_parser(
        "import", help=summary, description=summary, allow_abbrev=False
    )
    importing.add_argument("folder", metavar="FOLDER", help="or a zip; subfolders count; back.* and logo.* are special")
    importing.add_argument("--name", required=True, help="what the deck will be called")
    importing.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(args: argparse.Namespace) -> int:
    if not args.folder:
        raise BadInput("FOLDER cannot be empty")
    texts = Texts()
    photo_options, preset = _photo_game(args.data)
    job = ImportJob(args.data, Path(args.folder), args.name)
    report = _wait_showing_progress(job, texts)
    skipped = [{"file": file, "reason": texts(reason)} for file, reason in report.skipped]
    if args.json:
        print(json.dumps({"imported": report.faces, "skipped": skipped}, ensure_ascii=False))
    else:
        print(*import_summary(report, texts), sep="\n")
    if missing := report.missing(photo_options.photos_needed(preset)):
        print(texts("decks.missing", size=preset, n=missing), file=sys.stderr if args.json else sys.stdout)
    if not args.json:
        print(f"To play with it: cabinet settings set {photo_options.pictures} {shlex.quote(job.name)}")
    return 0


def _photo_game(data: Path) -> tuple[PhotoOptions, str]:
    """Return how the game that shows photos takes them, and the size that it is set to."""
    with open_store(data) as store:
        photo_options = store.settings.photo_options()
        return photo_options, store.settings.text(photo_options.size)


def _wait_showing_progress(job: ImportJob, texts: Texts) -> ImportReport:
    try:
        show_progress_until(lambda: job.done, lambda: job.progress, texts)
    finally:
        job.cancel()  # only after Ctrl-C is there anything left to cancel
        job.wait()
    if job.refusal:
        raise refusal_with_reasons(job.refusal, job.report, texts)
    return job.result()
