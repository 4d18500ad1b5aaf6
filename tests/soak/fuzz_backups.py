"""The fuzz target for backups. Most are sealed again after the damage, or the seal would be all that is tested."""

import hashlib
import io
import json
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing, redirect_stderr
from functools import partial

from cabinet.errors import BadInput
from cabinet.store.store import Store
from tests.installed import GAMES
from tests.soak.mutations import ODD_VALUES, spoilt, with_odd_value
from tests.visitor import Visitor

DATABASE = "cabinet.db"
DIGEST_BYTES = 64


def backups(chance, folder):
    good = _make_backup(folder)
    with zipfile.ZipFile(io.BytesIO(good)) as archive:
        image, seal = archive.read(DATABASE), archive.comment
    while True:
        way = chance.choice((None, None, _scrambled, _with_odd_cell, _with_odd_cell, _with_odd_state, _with_odd_state))
        data = _zipped(way(chance, image), seal) if way else spoilt(chance, good)
        if way or chance.random() < 0.7:
            data = data[:-DIGEST_BYTES] + hashlib.sha256(data[:-DIGEST_BYTES]).hexdigest().encode()
        (folder / "backup").write_bytes(data)
        yield data, partial(_restore, folder)


def _make_backup(folder):
    with Visitor(folder / "used") as cabinet:
        store = cabinet.set(free_play=False, matching__deck="2x2", maze__lives=1).store
        for game in ("matching", "maze"):
            cabinet.tap("coin", "coin", "b")
            cabinet.play(game)
            cabinet.sign("ABE")
            cabinet.wait_for("attract")
        store.wait_for(store.books.close_period)
        store.wait_for(store.events.create, "Party")
        store.wait_for(store.settings.set_remap, {"b": "gpio25"})
        cabinet.start("maze")
        store.wait_for(store.back_up, folder / "backup")
    Store(folder / "new", GAMES, threaded=False).close()
    return (folder / "backup").read_bytes()


def _zipped(image, seal):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(DATABASE), image)
        manifest = {"format": 2, "sha256": {DATABASE: hashlib.sha256(image).hexdigest()}}
        archive.writestr(zipfile.ZipInfo("manifest.json"), json.dumps(manifest))
        archive.comment = seal
    return stream.getvalue()


def _scrambled(chance, image):
    scrambled = bytearray(image)
    used = [at for at, byte in enumerate(image) if byte]
    for at in chance.sample(used, chance.choice((1, 1, 3, 30))):
        scrambled[at] = chance.randrange(256)
    return bytes(scrambled)


def _edited(image, edit):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.deserialize(image[:18] + b"\1\1" + image[20:])  # memory has no write-ahead log
        edit(db)
        return db.serialize()


def _with_odd_cell(chance, image):
    def edit(db):
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'state'").fetchall()
        while True:
            [table] = chance.choice(tables)
            column = chance.choice(db.execute(f"PRAGMA table_info({table})").fetchall())[1]
            try:
                db.execute(f"UPDATE OR REPLACE {table} SET {column} = ?", (chance.choice((*ODD_VALUES, b"x")),))
                return
            except (sqlite3.Error, OverflowError, UnicodeError):
                continue  # the table would not hold it

    return _edited(image, edit)


def _with_odd_state(chance, image):
    def edit(db):
        part, line = chance.choice(db.execute("SELECT part, line FROM state WHERE line LIKE 'owl:%'").fetchall())
        text = json.dumps(with_odd_value(chance, json.loads(line.split(":", 3)[3])))
        line = f"owl:{part}:{zlib.crc32(text.encode()):08x}:{text}\n"
        db.execute("UPDATE state SET line = ? WHERE part = ?", (line, part))

    return _edited(image, edit)


def _restore(folder):
    """One that is refused changes nothing. After one that is taken, a coin counts and a game can be played."""
    shutil.rmtree(folder / "data", ignore_errors=True)
    data = shutil.copytree(folder / "new", folder / "data")
    with redirect_stderr(io.StringIO()), Visitor(data, size=(320, 240)) as cabinet:
        store = cabinet.store
        try:
            store.wait_for(store.restore, folder / "backup")
        except BadInput:
            assert not any(store.books.lifetime) and store.takes_money and not list(data.glob("restoring*"))
            raise
        _use(cabinet, folder)
    assert not (data / "damaged").exists(), "a backup that was taken has damaged the store"


def _use(cabinet, folder):
    store, coins = cabinet.store, cabinet.store.books.lifetime.coins
    for report in (store.books.by_game, store.books.by_day, store.books.closed_periods, store.books.audit):
        store.wait_for(report)
    store.wait_for(store.export, folder / "data")
    store.wait_for(store.settings.set_remap, {})
    cabinet.set(free_play=True).tap("coin", "b")
    assert store.books.lifetime.coins == coins + 1
    cabinet.set(matching__deck="2x2").play("matching")
    for _ in range(4):
        cabinet.wait(130)
        cabinet.status()
        cabinet.press("start")
