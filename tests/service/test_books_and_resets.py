"""The books, the scores, the resets and the power."""

import pytest

from hardware.host.linux import LinuxHost
from tests.service.at_the_menu import record_play
from tests.systemd.programs import Programs


@pytest.fixture
def evening(cabinet):
    """Five coins, three games and their scores, and two credits left."""
    cabinet.set(free_play=False).tap(*["coin"] * 5)
    for game, points, name in (("maze", 900, "EVA"), ("maze", 400, "BOB"), ("matching", 70, "MAX")):
        record_play(cabinet, game, points, name)


def names(cabinet, game="maze"):
    scores = cabinet.store.scores
    return [entry.name for board in scores.boards(game) for entry in scores.top(*board)]


def test_the_books_show_takings_plays_and_mean_length(operator, evening):
    assert "€2.50 Takings 5 Coins" in operator.enter("books", "period").sees()
    assert "0:45 2 €1.67 Maze" in operator.enter("books", "by_game").sees()
    assert "0:45 3 €2.50 2026-06-0" in operator.enter("books", "by_day").sees()
    assert "Takings: €2.50 · Plays: 3" in operator.enter("books", "week").sees()


def test_closing_the_period_keeps_its_figures_and_the_lifetime(cabinet, operator, evening):
    operator.enter("books", "close_period").agree().tap("a")
    assert "€2.50 Takings" in operator.sees()
    assert (cabinet.store.books.period.cents, cabinet.store.books.lifetime.cents) == (0, 250)
    assert "€2.50 Takings" in operator.enter("books", "periods", "period.1").sees()
    assert "- 0 €0.00 Maze" in operator.enter("books", "by_game").sees()
    assert "2 €1.67 Maze" in operator.enter("books", "by_game_ever").sees()


def test_a_game_cut_short_by_the_service_button_shows_in_the_audit(cabinet, operator, evening):
    cabinet.start("logic")
    assert "Service button · Logic · €0.50" in operator.enter("books", "audit").sees()


def test_a_service_credit_is_no_takings(cabinet, operator):
    operator.enter("books", "service_credit", "service_credit")
    totals = cabinet.store.books.lifetime
    assert (cabinet["credits"], totals.service_credits, totals.cents) == (2, 2, 0)


def test_one_score_is_deleted_and_one_board_reset(cabinet, operator, evening):
    game, board = cabinet.store.scores.boards("maze")[0]
    operator.enter("scores", f"{game}.{board}", "place.1").agree()
    assert names(cabinet) == ["BOB"]
    operator.choose("reset_board").agree()
    assert (names(cabinet), names(cabinet, "matching")) == ([], ["MAX"])


@pytest.mark.parametrize(
    ("reset", "left"),
    [
        ("reset_scores", ([], 2, False)),
        ("reset_credits", (["EVA", "BOB"], 0, False)),
        ("reset_settings", (["EVA", "BOB"], 2, True)),
    ],
)
def test_each_reset_is_asked_about_and_clears_only_its_own(cabinet, operator, evening, reset, left):
    def state():
        return names(cabinet), cabinet["credits"], cabinet.store.settings["free_play"]

    before = state()
    operator.enter("system").point(reset).tap(*["a"] * 6)
    assert state() == before
    operator.choose(reset).agree()
    assert (state(), cabinet.store.books.lifetime.cents) == (left, 250)


@pytest.mark.parametrize(("deed", "verb"), [("restart", "reboot"), ("shut_down", "poweroff")])
def test_the_power_goes_only_after_a_yes(cabinet, operator, tmp_path, monkeypatch, deed, verb):
    programs = Programs(tmp_path / "bin", monkeypatch)
    programs.add("systemctl")
    cabinet.rig.host = LinuxHost(in_cabinet=True)
    operator.enter("system", deed).tap("a")
    assert programs.calls == []
    operator.choose(deed).agree()
    assert programs.calls == [f"systemctl --no-ask-password {verb}"]


def test_a_refusal_to_shut_down_is_explained(operator):
    operator.enter("system", "shut_down").agree()
    assert "The computer refused. only a cabinet" in operator.sees()
