"""A store driven as the cabinet drives it, and the mishaps that can befall its folder."""

import os
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime

from cabinet.games.contract import TICKS_PER_SECOND, Score
from cabinet.photos.shelf import INDEX_FILE, deck_folder
from cabinet.store.store import Store
from tests.installed import GAMES

WEDNESDAY_EVENING = datetime(2026, 6, 10, 20).timestamp()
HOUR, DAY = 3600, 86400
NOBODY = 65534


class Bar:
    def __init__(self, folder, threaded=False, **options):
        self.folder, self.file = folder, folder / "cabinet.db"
        self.now = WEDNESDAY_EVENING
        self._options = {"threaded": threaded, **options}
        self.open()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()

    def __getattr__(self, part):
        return getattr(self.store, part)

    def open(self):
        self.store = Store(self.folder, GAMES, wall_clock=lambda: self.now, **self._options)

    def restart(self):
        self.store.close()
        self.open()

    def pull_the_plug(self):
        """Leave the files as they are at this instant, log and all: no closing, checkpoint or backup."""
        frozen = self.folder.with_name("frozen")
        shutil.copytree(self.folder, frozen)
        self.store.close()
        shutil.rmtree(self.folder)
        frozen.rename(self.folder)

    def power_cut(self):
        self.pull_the_plug()
        self.open()

    def wait(self, seconds):
        for _ in range(int(seconds * TICKS_PER_SECOND)):
            self.store.pump()

    def do(self, method, *arguments):
        return self.store.wait_for(method, *arguments)

    def answer(self, method, *arguments, **keywords):
        answers = []
        method(*arguments, done=answers.append, **keywords)
        self.store.settle()
        (answer,) = answers
        return answer

    def set(self, values):
        for key, value in values.items():
            self.do(self.settings.set, key, value)

    def coin(self, cents=50, test=False):
        self.ledger.insert(cents, 1, test)
        self.store.settle()

    def start(self, game="matching", board="4x4", players=1):
        return self.answer(self.ledger.start_play, game, board, players)

    def play(self, points, name=None, *, ticks=600, game="matching", board="4x4", replay=None, controls=()):
        play = self.start(game, board)
        (placing,) = self.answer(self.ledger.finish_play, play, [Score(points, ticks)], replay, controls=controls)
        if name is not None:
            return placing._replace(entry=self.answer(self.scores.sign, placing.entry, name))
        return placing

    def names(self, *span, game="matching", board="4x4"):
        return [entry.name for entry in self.scores.top(game, board, *span)]

    def alert_names(self):
        return [alert.key.removeprefix("alert.store.") for alert in self.alerts]


def shelve_deck(folder, name, photo=b"a photo"):
    deck = deck_folder(folder, name)
    deck.mkdir(parents=True, exist_ok=True)
    (deck / "face.jpg").write_bytes(photo)
    (deck / INDEX_FILE).write_text("{}")
    return deck


def contents(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != ".lock"
    }


def run_sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@contextmanager
def full_disk(room_bytes=0):
    """The kernel refuses every write past this offset in any file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room_bytes, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Root ignores permissions, so it is somebody else meanwhile. Others must be able to reach the folder."""
    paths = [folder, *folder.rglob("*")]
    for path in paths:
        path.chmod(0o555 if path.is_dir() else 0o444)
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path in paths:
            path.chmod(0o755 if path.is_dir() else 0o644)


def photo(bar):
    return (deck_folder(bar.folder, "Svadba/Ľ") / "face.jpg").read_bytes()


def set_aside(bar):
    return [(line.kind, line.cents, line.gifts) for line in bar.do(bar.books.audit) if line.kind.endswith("set_aside")]
