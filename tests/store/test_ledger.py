import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.games.contract import Score
from cabinet.store.ledger import Reason
from tests.store.visit import Bar, full_disk


@pytest.fixture
def bar(bar):
    bar.set({"free_play": False})
    return bar


def test_a_coin_shows_only_once_it_is_acknowledged(bar):
    heard = []
    bar.ledger.insert(50, 1, False, lambda _: heard.append(bar.ledger.credits))
    assert (bar.ledger.credits, heard) == (0, [])
    bar.pump()
    assert (bar.ledger.credits, heard) == (1, [1])


def test_part_credits_outlast_a_power_cut_and_add_up(bar):
    for _ in range(3):
        bar.coin(20)
    bar.power_cut()
    assert (bar.ledger.credits, bar.ledger.part_cents) == (1, 10)
    assert (bar.books.lifetime.cents, bar.books.lifetime.coins) == (60, 3)


def test_a_game_is_refused_without_its_price(bar):
    bar.set({"maze.credits": 2})
    bar.coin(150)
    assert bar.start("maze", "house", players=2) is None
    assert (bar.ledger.credits, bar.books.lifetime.plays) == (3, 0)
    bar.coin(50)
    assert bar.start("maze", "house", players=2).paid
    assert bar.ledger.credits == 0


def test_two_starts_cannot_share_one_credit(bar):
    bar.coin()
    plays = []
    bar.ledger.start_play("logic", "plain", 1, plays.append)
    bar.ledger.start_play("logic", "plain", 1, plays.append)
    bar.pump()
    assert [play is not None for play in plays] == [True, False]


def test_a_coin_in_free_play_is_booked_and_kept(bar):
    bar.set({"free_play": True})
    bar.coin()
    assert not bar.start().paid
    assert (bar.ledger.credits, bar.books.period.cents, bar.books.period.plays) == (1, 50, 1)


def test_a_test_coin_gives_no_credit_and_is_booked_apart(bar):
    bar.coin(200, test=True)
    totals = bar.books.lifetime
    assert (bar.ledger.credits, totals.cents, totals.coins, totals.test_cents, totals.test_coins) == (0, 0, 0, 200, 1)


def test_changing_the_price_keeps_the_money_held(bar):
    bar.coin(100)
    bar.set({"credit.cents": 30})
    assert (bar.ledger.credits, bar.ledger.part_cents) == (3, 10)
    bar.set({"credit.cents": 200})
    assert (bar.ledger.credits, bar.ledger.part_cents) == (0, 100)


def test_a_refund_returns_what_was_paid_whatever_the_price_is_now(bar):
    bar.coin()
    play = bar.start()
    bar.set({"credit.cents": 10})
    assert bar.answer(bar.ledger.refund, play, Reason.SERVICE)
    assert bar.ledger.held_cents == 50


def test_the_bonus_is_for_a_bundle_put_in_between_two_games(bar):
    bar.set({"bonus.credits": 1, "bonus.cents": 200})
    bar.coin(150)
    bar.play(10)
    bar.coin(150)
    assert bar.books.lifetime.bonus_credits == 0
    bar.coin(250)
    assert (bar.books.lifetime.bonus_credits, bar.ledger.credits) == (2, 12)


def test_service_credits_are_spent_first_and_are_not_takings(bar):
    bar.coin()
    bar.do(bar.ledger.add_service_credits, 1)
    bar.play(10)
    totals = bar.books.lifetime
    assert (bar.ledger.held_cents, totals.cents, totals.service_credits, totals.gifts_spent) == (50, 50, 1, 1)


def test_a_coin_past_the_cap_is_still_credited(bar):
    bar.set({"credit.cap": 3})
    bar.coin(100)
    assert not bar.ledger.full
    bar.coin()
    assert bar.ledger.full
    bar.coin()
    assert bar.ledger.credits == 4


def test_the_cap_never_stops_two_players_short_of_the_dearest_game(bar):
    bar.set({"credit.cap": 1, "maze.credits": 2})
    bar.coin(150)
    assert not bar.ledger.full
    bar.coin()
    assert bar.ledger.full


def test_a_power_cut_in_mid_game_is_refunded_once_and_audited(bar):
    bar.coin()
    bar.start()
    bar.power_cut()
    assert bar.ledger.credits == 1
    bar.power_cut()
    assert (bar.ledger.credits, bar.books.lifetime.refunds) == (1, 1)
    assert [line[1:] for line in bar.do(bar.books.audit) if line.game] == [("refund", "power_cut", "matching", 50, 0)]


def test_a_play_is_closed_only_once(bar):
    bar.coin(100)
    finished, refunded = bar.start(), bar.start()
    bar.answer(bar.ledger.finish_play, finished, [Score(5, 1)], None)
    assert not bar.answer(bar.ledger.refund, finished, "crash")
    assert bar.answer(bar.ledger.refund, refunded, "crash")
    assert not bar.answer(bar.ledger.refund, refunded, "crash")
    assert not bar.answer(bar.ledger.finish_play, refunded, [Score(9, 1)], None)[0].ranks
    assert bar.ledger.credits == 1


def test_a_free_game_cut_short_earns_no_credit(bar):
    bar.set({"free_play": True})
    bar.start()
    bar.power_cut()
    assert (bar.ledger.credits, bar.books.lifetime.refunds) == (0, 0)


def test_the_plug_is_no_way_to_play_free(bar):
    bar.coin()
    for _ in range(4):
        assert bar.start()
        bar.power_cut()
    assert (bar.ledger.credits, bar.books.lifetime.refunds, bar.books.lifetime.refunds_withheld) == (0, 3, 1)
    assert bar.alert_names() == ["refunds_limited"]
    bar.answer(bar.alerts.dismiss, "alert.store.refunds_limited")
    bar.coin()
    bar.start()
    bar.power_cut()
    assert (bar.ledger.credits, bar.alert_names()) == (1, [])


def test_a_paid_game_played_out_starts_the_refund_count_again(bar):
    bar.set({"refund.limit": 1})
    bar.coin(150)
    for _ in range(2):
        assert bar.answer(bar.ledger.refund, bar.start(), "service")
        bar.play(10)


def test_no_reset_clears_the_lifetime_totals(bar):
    bar.coin(120)
    bar.play(10)
    for reset in (bar.ledger.clear_credits, bar.scores.reset_all, bar.settings.reset, bar.books.close_period):
        bar.do(reset)
    totals = bar.books.lifetime
    assert (totals.cents, totals.plays, totals.cleared_cents, bar.ledger.held_cents) == (120, 1, 70, 0)


STEPS = st.one_of(
    st.tuples(st.sampled_from(["coin", "coin on a full disk", "test coin"]), st.sampled_from([5, 20, 50, 100, 200])),
    st.tuples(st.just("start"), st.integers(1, 2)),
    st.tuples(st.just("start"), st.just(1)),
    st.tuples(st.sampled_from(["finish", "refund", "power cut", "service credit", "clear", "close period"]), st.none()),
    st.tuples(st.sampled_from(["credit.cents", "bonus.cents"]), st.integers(1, 120)),
    st.tuples(st.sampled_from(["bonus.credits", "maze.credits", "refund.limit"]), st.integers(1, 2)),
    st.tuples(st.just("free_play"), st.booleans()),
)


class Till:
    """What somebody watching the cabinet would tally, without looking at its books."""

    def __init__(self, bar):
        self.bar, self.play, self.stake = bar, None, (0, 0)
        self.cents_in = self.test_cents = self.cents_gone = self.gifts_gone = self.service_credits = 0

    def held(self):
        return self.bar.ledger.held_cents, self.bar.ledger.gift_credits

    def lose(self, cents, gifts):
        self.cents_gone += cents
        self.gifts_gone += gifts

    def start(self, players):
        bar, gifts = self.bar, self.bar.ledger.gift_credits
        price = bar.ledger.price("maze", players)
        affordable = bar.ledger.credits >= price
        self.play = bar.start("maze", "house", players)
        assert (self.play is not None) == affordable
        if self.play:
            gifts_used = min(gifts, price)
            self.stake = (price - gifts_used) * bar.settings["credit.cents"], gifts_used
            self.lose(*self.stake)

    def cut_short(self, how):
        withheld = self.bar.books.lifetime.refunds_withheld
        how()
        if self.play and self.bar.books.lifetime.refunds_withheld == withheld:
            self.lose(-self.stake[0], -self.stake[1])
        self.play = None

    def step(self, what, amount):
        bar = self.bar
        if what == "coin":
            bar.coin(amount)
            self.cents_in += amount
        elif what == "coin on a full disk":
            with full_disk():
                bar.coin(amount)
            bar.wait(6)
            self.cents_in += amount
        elif what == "test coin":
            bar.coin(amount, test=True)
            self.test_cents += amount
        elif what == "start" and not self.play:
            self.start(amount)
        elif what == "finish" and self.play:
            bar.answer(bar.ledger.finish_play, self.play, [Score(10, 60)] * self.play.players, None)
            self.play = None
        elif what == "refund" and self.play:
            self.cut_short(lambda: bar.answer(bar.ledger.refund, self.play, "crash"))
        elif what == "power cut":
            self.cut_short(bar.power_cut)
        elif what == "service credit":
            bar.do(bar.ledger.add_service_credits, 1)
            self.service_credits += 1
        elif what == "clear":
            self.lose(*self.held())
            bar.do(bar.ledger.clear_credits)
        elif what == "close period":
            bar.do(bar.books.close_period)
        elif what in bar.settings.own:
            bar.set({what: amount})

    def check(self):
        books, (cents, gifts) = self.bar.books.lifetime, self.held()
        assert books.cents == self.cents_in == self.cents_gone + cents
        assert books.spent_cents - books.refunded_cents + books.cleared_cents == self.cents_gone
        assert books.bonus_credits + self.service_credits == self.gifts_gone + gifts
        assert books.gifts_spent - books.gifts_refunded + books.gifts_cleared == self.gifts_gone
        assert (books.test_cents, books.service_credits) == (self.test_cents, self.service_credits)


@settings(max_examples=25)
@given(st.lists(STEPS, min_size=20, max_size=50))
def test_money_in_always_equals_money_spent_plus_money_held(steps):
    with tempfile.TemporaryDirectory() as home, Bar(Path(home, "data")) as bar:
        bar.set({"free_play": False})
        till = Till(bar)
        for step in steps:
            till.step(*step)
            till.check()
        periods = [bar.books.period, *(period.totals for period in bar.do(bar.books.closed_periods))]
        assert tuple(map(sum, zip(*periods, strict=True))) == bar.books.lifetime
        assert sum(figures.cents for _, figures in bar.do(bar.books.by_day)) == till.cents_in
