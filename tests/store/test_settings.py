import shutil

import pytest

from cabinet import settings as described
from cabinet.errors import BadInput
from cabinet.store.db.state import Totals
from cabinet.store.ledger import Reason
from cabinet.store.store import Store
from cabinet.texts import Refusal, Texts, catalogue
from tests.installed import GAMES
from tests.store.visit import HOUR, contents, shelve_deck


def test_the_defaults_that_scripts_rely_on(bar):
    expected = {"free_play": True, "coin.cents": 50, "credit.cents": 50, "logic.holes": False, "logic.repeats": True}
    expected |= {"logic.rows": 0, "matching.deck": "4x4", "matching.pictures": "builtin", "matching.subtitle": ""}
    expected |= {"maze.rules": "house", "language": "en", "bonus.credits": 0, "maze.credits": 1, "blank_minutes": 0}
    assert {key: bar.settings[key] for key in expected} == expected


def test_the_revision_moves_only_when_a_value_in_force_does(bar):
    first = bar.settings.revision
    bar.set({"volume": bar.settings["volume"]})
    bar.play(10)
    bar.wait(1)
    assert bar.settings.revision == first
    bar.settings.set("volume", 10)
    assert bar.settings["volume"] != 10
    bar.pump()
    assert (bar.settings["volume"], bar.settings.revision) == (10, first + 1)


@pytest.mark.parametrize(
    ("key", "value", "hint"),
    [("volume", 101, "0 to 100"), ("coin.cents", 0, "from 1"), ("rotation", 45, "0, 90"), ("volme", 1, "volume")],
)
def test_a_bad_setting_is_refused_with_what_is_allowed(bar, key, value, hint):
    with pytest.raises(BadInput, match=hint):
        bar.settings.set(key, value)


def test_the_last_game_cannot_be_switched_off(bar):
    *others, last = GAMES
    bar.set({f"{game}.enabled": False for game in others})
    with pytest.raises(Refusal, match="At least one game"):
        bar.set({f"{last}.enabled": False})
    assert bar.settings.games_on == (last,)


def test_pictures_must_be_on_the_shelf_and_fall_back_when_they_go(bar):
    with pytest.raises(Refusal, match="one of builtin"):
        bar.set({"matching.pictures": "Svadba"})
    deck = shelve_deck(bar.folder, "Svadba")
    bar.set({"matching.pictures": "svadba"})
    assert bar.settings["matching.pictures"] == "Svadba"
    assert bar.settings.option("matching.pictures").choices == ("builtin", "Svadba")
    shutil.rmtree(deck)
    bar.wait(1)
    assert bar.settings["matching.pictures"] == "builtin"


def test_a_games_options_are_the_stored_ones_and_defaults_for_the_players_own(bar):
    bar.set({"logic.rows": 10})
    assert bar.settings.game_options("logic") == {**GAMES["logic"].defaults(), "logic.rows": 10}


def test_a_cabinet_follows_a_command_within_a_second_and_loses_nothing_to_it(bar):
    with Store(bar.folder, GAMES, threaded=False, live=False) as command:
        bar.coin()
        command.wait_for(command.settings.set, "language", "sk")
    bar.wait(1)
    assert (bar.settings["language"], bar.ledger.credits) == ("sk", 1)


def test_quiet_hours_run_past_midnight(bar):
    bar.set({"volume": 80, "quiet.from": 22, "quiet.until": 7, "quiet.volume": 30})
    volumes = []
    for hours in (1, 1, 8, 1):
        bar.now += hours * HOUR
        volumes.append(bar.settings.volume_now)
    assert volumes == [80, 30, 30, 80]


def test_a_reset_keeps_what_the_operator_needs_to_use_the_menu(bar):
    bar.set({"rotation": 90, "free_play": False})
    bar.do(bar.settings.set_remap, {"a": "key q"})
    bar.do(bar.pin.set, "1234")
    bar.do(bar.settings.reset)
    bar.restart()
    assert (bar.settings["free_play"], bar.settings["rotation"]) == (True, 90)
    assert (bar.settings.remap, bar.pin.is_set) == ({"a": "key q"}, True)


def test_the_pin_is_stored_hashed(bar):
    bar.do(bar.pin.set, "73914682")
    assert not any(b"73914682" in content for content in contents(bar.folder).values())
    assert (bar.answer(bar.pin.check, "73914683"), bar.answer(bar.pin.check, "73914682")) == (False, True)


def test_wrong_pins_are_slowed_and_a_restart_is_no_way_round(bar):
    bar.do(bar.pin.set, "1234")
    waits = []
    for _ in range(4):
        bar.wait(bar.pin.wait_seconds)
        bar.answer(bar.pin.check, "0000")
        waits.append(bar.pin.wait_seconds)
    assert waits == [0, 0, 5, 10]
    bar.power_cut()
    assert not bar.answer(bar.pin.check, "1234")
    bar.wait(10)
    assert bar.answer(bar.pin.check, "1234")
    assert bar.pin.wait_seconds == 0


@pytest.mark.parametrize("digits", ["123", "123456789", "12a4", "１２３４"])
def test_a_pin_is_four_to_eight_digits(bar, digits):
    with pytest.raises(Refusal, match="4 to 8"):
        bar.pin.set(digits)


@pytest.mark.parametrize(
    ("cents", "currency", "language", "worded"),
    [
        (50, "EUR", "en", "€0.50"),
        (1205, "EUR", "sk", "12,05 €"),
        (200, "RON", "en", "2.00 lei"),
        (-5, "GBP", "en", "-£0.05"),
    ],
)
def test_money_is_written_as_the_language_does(cents, currency, language, worded):
    assert described.format_money(cents, currency, Texts(language)) == worded


def test_every_setting_and_line_of_the_books_is_worded():
    texts, own = Texts(), catalogue("en")
    assert all(f"totals.{name}" in own for name in Totals._fields)
    assert all(f"audit.reason.{reason}" in own for reason in Reason)
    for group in described.groups(GAMES):
        assert group.title_key in own
        for option in group.options:
            assert option.label(texts)
            assert option.help(texts, option.default)


def test_a_removed_deck_is_no_longer_a_choice_by_the_time_of_the_answer(tmp_path):
    deck = shelve_deck(tmp_path, "Svadba")
    with Store(tmp_path, GAMES, threaded=False) as store:
        assert "Svadba" in store.settings.option("matching.pictures").choices
        store.wait_for(store.remove_deck, "Svadba")
        assert (store.settings.option("matching.pictures").choices, deck.exists()) == (("builtin",), False)
