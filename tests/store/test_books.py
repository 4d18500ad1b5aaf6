from datetime import date

import pytest

from cabinet.store.db.snapshot import Span
from tests.store.visit import DAY, HOUR, WEDNESDAY_EVENING


def test_closing_a_period_starts_a_new_one_and_keeps_the_old(bar):
    bar.coin(100)
    closed = bar.do(bar.books.close_period)
    bar.coin(20)
    bar.power_cut()
    assert (closed.totals.cents, bar.books.period.cents, bar.books.lifetime.cents) == (100, 20, 120)
    assert (bar.do(bar.books.closed_periods), bar.books.period_number) == ([closed], 2)


def test_a_games_line_has_its_takings_less_refunds_and_the_mean_of_its_finished_plays(bar):
    bar.set({"free_play": False})
    bar.coin(500)
    bar.play(1, game="logic")
    bar.do(bar.books.close_period)
    bar.play(1, ticks=600)
    bar.play(1, ticks=1800)
    bar.answer(bar.ledger.refund, bar.start(), "crash")
    (game, line), *others = bar.do(bar.books.by_game).items()
    assert (game, line.spent_cents, line.plays, line.mean_seconds, others) == ("matching", 100, 3, 20, [])
    assert set(bar.answer(bar.books.by_game, lifetime=True)) == {"logic", "matching"}


def test_the_small_hours_belong_to_the_evening_before(bar):
    bar.set({"day_ends_hour": 3})
    for cents, hours in ((10, 0), (20, 6), (40, 7)):
        bar.now = WEDNESDAY_EVENING + hours * HOUR
        bar.coin(cents)
    week = [(day, figures.cents) for day, figures in bar.books.last_seven_days]
    assert week[-3:] == [(date(2026, 6, 9), 0), (date(2026, 6, 10), 30), (date(2026, 6, 11), 40)]
    assert len(week) == 7


@pytest.mark.parametrize("clock", [0, -1e12, 1e18, float("nan"), float("inf"), WEDNESDAY_EVENING - 400 * DAY])
def test_an_unset_or_backward_clock_breaks_nothing(bar, clock, tmp_path):
    bar.coin()
    bar.play(10, "ONE")
    bar.now = clock
    bar.restart()
    bar.coin()
    bar.play(10, "TWO")
    assert (bar.names(), bar.names(Span.TODAY)) == (["ONE", "TWO"], ["TWO"])
    assert [figures.cents for _, figures in bar.do(bar.books.by_day)] == [50, 50]
    assert bar.do(bar.books.close_period).totals.cents == 100
    assert len(bar.do(bar.export, tmp_path)) == 4


def test_an_unset_clock_is_an_alert_until_it_is_set(bar):
    bar.now = 12
    assert bar.alert_names() == ["clock_unset"]
    bar.now = WEDNESDAY_EVENING
    assert bar.alert_names() == []


def test_a_controls_idleness_is_counted_in_plays(bar):
    bar.play(1, controls=["up", "a"])
    bar.play(1, controls=["a"])
    bar.play(1, controls=["a"])
    bar.restart()
    assert [bar.books.plays_since_used(control) for control in ("a", "up", "b")] == [0, 2, 3]
