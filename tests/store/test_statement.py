import csv
import io
import json
import shutil
from contextlib import closing
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.store.db import migrations, schema
from cabinet.store.db.migrations import v004_tallies
from cabinet.store.statement import Month, share_out
from tests.store.test_older_versions import FIXTURES
from tests.store.visit import DAY, Bar, run_sql

JUNE, JULY = Month(2026, 6), Month(2026, 7)


def earnings(statement):
    return {game: line.cents for game, line in statement.games.items() if line.cents}


def trade_across_a_collection_and_a_month(bar):
    """At 50 cents a credit, with a bonus at 2 euros. Period 2 begins on 10 June and runs into July."""
    bar.set({"free_play": False, "bonus.credits": 1, "logic.credits": 2})
    bar.coin(200)
    for game in ("matching", "maze", "maze", "maze", "maze"):
        bar.play(10, game=game)
    bar.do(bar.books.close_period)
    bar.coin(150)
    bar.play(10, game="logic")
    bar.answer(bar.ledger.refund, bar.start("maze"), "crash")
    bar.play(10)
    bar.now += 25 * DAY
    bar.coin(200)
    bar.do(bar.ledger.add_service_credits)
    bar.play(10, game="maze")


def test_takings_are_shared_by_the_credits_that_each_game_took(bar):
    trade_across_a_collection_and_a_month(bar)
    first, second, june, july = (bar.do(bar.books.statement, span) for span in (1, None, JUNE, JULY))
    assert earnings(first) == {"matching": 40, "maze": 160}
    assert earnings(second) == {"logic": 175, "matching": 88, "maze": 87}
    assert (earnings(june), earnings(july)) == ({"logic": 88, "matching": 87, "maze": 175}, {"maze": 200})
    assert june.counts == {"refunds": 1, "refunded_cents": 50, "bonus_credits": 1, "service_credits": 0}
    assert july.counts == {"refunds": 0, "refunded_cents": 0, "bonus_credits": 1, "service_credits": 1}
    assert (str(second.first_day), str(second.last_day), len(july.days)) == ("2026-06-10", "2026-07-05", 31)


def test_the_migration_works_out_the_same_tallies_that_trading_counts(bar):
    trade_across_a_collection_and_a_month(bar)
    counted = [row for row in run_sql(bar.file, "SELECT * FROM tallies") if row[4]]
    bar.close()
    run_sql(bar.file, "DROP TABLE tallies")
    with closing(schema.connect(bar.file)) as db:
        v004_tallies.apply(db)
    assert run_sql(bar.file, "SELECT * FROM tallies") == counted


@given(st.integers(0, 10**7), st.dictionaries(st.sampled_from("abcd"), st.integers(1, 5000), min_size=1))
def test_the_shares_add_up_and_none_is_out_by_a_cent(cents, credits):
    shares = share_out(cents, credits)
    assert sum(shares.values()) == cents
    assert all(abs(shares[game] - cents * credits[game] / sum(credits.values())) < 1 for game in credits)


def test_test_coins_are_expected_in_the_box_and_unspent_money_belongs_to_no_game(bar):
    bar.coin(100)
    bar.coin(20, test=True)
    bar.do(bar.books.close_period)
    bar.do(bar.books.record_count, 1, 125)
    bar.set({"currency": "GBP"})
    bar.power_cut()
    closed = bar.do(bar.books.statement, 1)
    assert (closed.difference_cents, closed.unshared_cents, closed.currency) == (5, 100, "EUR")


@pytest.mark.parametrize("name", ["store-1.db", "store-1-restored.db", "backup-1.zip", "backup-1-restored.zip"])
def test_what_the_release_stored_gives_a_right_statement(tmp_path, name):
    if name.endswith(".db"):
        shutil.copy(FIXTURES / name, tmp_path / "cabinet.db")
    with Bar(tmp_path) as bar:
        if name.endswith(".zip"):
            bar.do(bar.restore, FIXTURES / name)
        closed, june = bar.do(bar.books.statement, 1), bar.do(bar.books.statement, JUNE)
        assert (closed.cents, earnings(closed)) == (200, {"matching": 200})
        assert (june.cents, earnings(june), june.counts["refunds"]) == (220, {"matching": 220}, 1)
        assert (june.games["matching"].credits, june.plays, bar.ledger.held_cents) == (2, 3, 120)
        assert (june.cabinet, len(june.cabinet.id), bar.names()) == (bar.identity, 14, ["ȘTE", "ANA"])
    assert run_sql(bar.file, "PRAGMA user_version") == [(len(migrations.STEPS),)]


def test_a_release_store_with_a_malformed_period_is_rebuilt_with_its_totals(tmp_path):
    shutil.copy(FIXTURES / "store-1.db", tmp_path / "cabinet.db")
    run_sql(tmp_path / "cabinet.db", "UPDATE periods SET totals = '7'")
    with Bar(tmp_path) as bar:
        assert (bar.books.lifetime.cents, "repaired" in bar.alert_names()) == (220, True)


def test_the_cabinets_name_stays_text_in_the_page_and_the_sheet(bar, command, tmp_path):
    bar.set({"cabinet.name": '=1+1;<b>"Ľ"/..', "language": "sk"})
    bar.coin(150)
    bar.do(bar.books.close_period)
    bar.do(bar.books.record_count, 1, 100)
    save = partial(bar.do, bar.books.save_statement, bar.do(bar.books.statement, 1), tmp_path)
    assert [save().name for _ in range(2)] == [f"statement-1-1-b-l-period-1-0{n}.html" for n in (1, 2)]
    page = save()
    assert "<h1>=1+1;&lt;b&gt;&quot;Ľ&quot;/..</h1>" in page.read_text(encoding="utf-8")
    rows = list(csv.DictReader(page.with_suffix(".csv").read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert {row["cabinet"] for row in rows} == {'\'=1+1;<b>"Ľ"/..'}
    assert [row["amount"] for row in rows if row["item"] == "difference"] == ["-0,50"]
    assert command("statement", "--period", 1, "--html") == page.read_text(encoding="utf-8")
    assert next(csv.DictReader(io.StringIO(command("statement", "--period", 1, "--csv"))))["amount"] == "1.50"
    assert "-€0.50" in command("statement", "--month", "2026-06")


def test_a_new_cabinets_statement_is_empty_and_a_bad_span_is_refused(command):
    empty = json.loads(command("statement", "--json"))
    assert (empty["cents"], empty["cabinet"]) == (0, command("settings", "get", "cabinet.name").strip())
    assert "<svg" in command("statement", "--html")
    assert "open one is 1" in command("statement", "--period", 0, refused=True)
    assert "2026-06" in command("statement", "--month", "2026-13", refused=True)
