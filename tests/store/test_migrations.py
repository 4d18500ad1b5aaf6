import json
import sqlite3
import zlib
from contextlib import closing, contextmanager

import pytest

from cabinet.store.db import migrations, rows, schema
from cabinet.store.db.migrations import Step
from cabinet.store.db.state import rename_setting
from tests.store.visit import run_sql


@contextmanager
def later_version(bar, *steps):
    """Run the bar on software that has these further steps, and then fall back."""
    bar.close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrations, "STEPS", (*migrations.STEPS, *steps))
        bar.open()
        yield
        bar.close()
    bar.open()


def add_a_column_to_every_table(db):
    for table in rows.tables(db):
        db.execute(f"ALTER TABLE {table} ADD COLUMN later TEXT NOT NULL DEFAULT 'default'")
    db.execute("CREATE TABLE later_guests (event INT NOT NULL, name TEXT NOT NULL) STRICT")


WIDER = Step(add_a_column_to_every_table, additive=True)


def trade(bar, name):
    bar.coin()
    bar.play(10 + len(bar.names()) * 1000, name, replay=b"best")
    bar.do(bar.books.close_period)
    bar.wait(11)


def stored_part(bar, part):
    return json.loads(run_sql(bar.file, f"SELECT line FROM state WHERE part = '{part}'")[0][0].split(":", 3)[3])


def store_part(bar, part, fields):
    text = json.dumps(fields)
    with closing(sqlite3.connect(bar.file)) as db, db:
        line = f"owl:{part}:{zlib.crc32(text.encode()):08x}:{text}\n"
        db.execute("UPDATE state SET line = ? WHERE part = ?", (line, part))


def test_games_backups_and_restores_work_after_a_step_that_alters_plays(bar, tmp_path):
    trade(bar, "ANA")
    bar.do(bar.back_up, tmp_path / "old.zip")
    with later_version(bar, WIDER):
        trade(bar, "BOB")
        assert (bar.names(), bar.alert_names()) == (["BOB", "ANA"], [])
        assert run_sql(bar.file, "SELECT later FROM plays") == [("default",)] * 2
        bar.do(bar.restore, tmp_path / "old.zip")
        assert (bar.names(), len(bar.do(bar.books.closed_periods))) == (["ANA"], 2)


def test_a_step_can_rename_a_setting(bar):
    bar.do(bar.settings.set, "volume", 30)
    with later_version(bar, Step(lambda db: rename_setting(db, "volume", "quiet.volume"), additive=True)):
        assert bar.settings["quiet.volume"] == 30
    assert bar.settings["volume"] == 30


def test_a_migration_cut_short_leaves_the_old_store_whole(bar, monkeypatch):
    trade(bar, "ANA")
    bar.close()
    steps = [Step(lambda db, sql=sql: db.execute(sql), False) for sql in ("DROP TABLE scores", "the power goes")]
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "STEPS", (*migrations.STEPS, *steps))
        with pytest.raises(sqlite3.OperationalError):
            bar.open()
    bar.open()
    assert (bar.names(), bar.alert_names()) == (["ANA"], [])


def test_the_previous_version_keeps_trading_after_an_additive_step(bar, tmp_path):
    with later_version(bar, WIDER):
        trade(bar, "ANA")
        run_sql(bar.file, "UPDATE plays SET later = 'kept'")
    taken = bar.books.lifetime.cents
    trade(bar, "BOB")
    bar.do(bar.back_up, tmp_path / "all.zip")
    bar.do(bar.restore, tmp_path / "all.zip")
    assert (bar.takes_money, bar.alert_names(), bar.books.lifetime.cents) == (True, [], 2 * taken)
    with later_version(bar, WIDER):
        assert (bar.names(), bar.alert_names(), bar.books.lifetime.cents) == (["BOB", "ANA"], [], 2 * taken)
        assert run_sql(bar.file, "SELECT later FROM plays") == [("kept",), ("default",)]


def test_the_previous_version_wipes_an_event_from_tables_that_it_does_not_know(bar):
    event = bar.do(bar.events.create, "Party")
    with later_version(bar, WIDER):
        run_sql(bar.file, f"INSERT INTO later_guests (event, name) VALUES ({event.id}, 'Ana'), (99, 'Bob')")
    bar.do(bar.events.wipe, event)
    assert run_sql(bar.file, "SELECT name FROM later_guests") == [("Bob",)]


def test_the_previous_version_takes_no_money_after_a_step_that_is_not_additive(bar):
    with later_version(bar, Step(lambda db: db.execute("ALTER TABLE audit DROP COLUMN reason"), False), WIDER):
        pass
    assert (bar.takes_money, bar.alert_names()) == (False, ["newer"])


def test_a_write_keeps_the_fields_and_settings_of_a_later_version(bar):
    bar.do(bar.events.create, "Party")
    bar.close()
    till, setup = stored_part(bar, "till"), stored_part(bar, "setup")
    till["later"] = till["lifetime"]["later"] = setup["events"][0]["later"] = setup["settings"]["later"] = 7
    store_part(bar, "till", till)
    store_part(bar, "setup", setup)
    bar.open()
    trade(bar, "ANA")
    bar.do(bar.settings.set, "volume", 30)
    bar.do(bar.events.freeze, bar.events.all[0])
    till, setup = stored_part(bar, "till"), stored_part(bar, "setup")
    assert [record["later"] for record in (till, till["lifetime"], setup["events"][0], setup["settings"])] == [7] * 4


def test_a_step_that_says_it_is_additive_removes_and_changes_no_column():
    with closing(schema.connect(None)) as db:
        for step in migrations.STEPS:
            before = {table: rows.columns(db, table) for table in rows.tables(db)}
            step.apply(db)
            kept = all(old.items() <= rows.columns(db, table).items() for table, old in before.items())
            assert kept or not step.additive


def test_every_step_since_the_first_sd_card_image_is_additive():
    """A slot migrates the store while it is on trial, and the slot before must still trade if that fails."""
    assert migrations.oldest_writer() == 2
