"""A new cabinet's first minutes."""

import pytest

from cabinet.service.page import PATIENCE_TICKS
from tests.service.at_the_menu import record_play
from tests.setup.new_owner import NewOwner
from tests.visitor import Visitor


@pytest.fixture
def boot(switch_on):
    return lambda **how: NewOwner(switch_on(first_boot=True, **how))


def test_every_answer_is_kept_and_the_set_up_never_comes_back(boot):
    owner = boot()
    assert (owner.cabinet.scene, owner.cursor) == ("setup", "welcome")
    owner.press_each_control("coin", "service").choose("sk", "Europe")
    assert owner.cursor == "Europe/Bratislava"
    assert "UTC+2" in owner.sees() and "14:00" not in owner.sees()  # the clock may be wrong until the next step
    owner.tap("a")
    assert "2026-06-01 14:00" in owner.sees()
    owner.choose("setup_next", "setup_new").nudge("volume")
    owner.choose("setup_next").nudge("free_play").nudge("credit.cents")
    assert "Hrať" in owner.choose("setup_finish").sees()  # and not the word for playing a sound
    owner.tap("a")
    assert owner.cabinet.scene == "attract"
    owner = boot()
    wanted = {"language": "sk", "time_zone": "Europe/Bratislava", "volume": 80, "free_play": False, "credit.cents": 55}
    assert {key: owner.store.settings[key] for key in wanted} == wanted
    assert (owner.cabinet.scene, owner.store.books.lifetime.cents) == ("attract", 0)


def test_it_appears_only_when_asked_for_and_never_on_a_store_that_was_used_or_configured(switch_on):
    assert switch_on().scene == "attract"
    cabinet = switch_on(first_boot=True)
    assert cabinet.scene == "setup"
    cabinet.set(free_play=True)
    assert switch_on(first_boot=True).scene == "attract"


def test_a_store_that_was_only_played_on_counts_as_set_up(switch_on):
    record_play(switch_on(), "maze", 10)
    assert switch_on(first_boot=True).scene == "attract"


def test_keys_that_nothing_maps_are_learnt_and_a_panel_without_a_service_button_gets_the_chord(boot):
    owner = boot()
    keys = dict(zip(("up", "down", "left", "right", "a", "b", "start"), "ikjlnmu", strict=True))
    owner.cabinet.rig.flip = lambda control, closed: owner.cabinet.rig.events.key(keys[control], closed)
    owner.press_each_control().answer_up_to_prices()
    assert "Next" not in owner.sees()
    owner.choose("setup_choose_pin").key_in("1234").key_in("1234").choose("setup_next", "setup_finish")
    assert "hold A, B and Start" in owner.sees()
    owner.tap("a")
    owner.hold_the_chord(4)
    assert owner.cabinet.scene != "service"
    owner.cabinet.wait_for("attract")
    owner.hold_the_chord()
    assert owner.key_in("1234").cursor == "status"


def test_an_input_that_was_the_service_button_can_become_any_control(boot):
    owner = boot()
    owner.tap("up", "up", "service")
    assert (owner.cabinet.scene, owner.cursor) == ("setup", "remap.left")


def test_it_is_done_by_touch_alone(boot):
    owner = boot().touch_the_marks()
    owner.touch("en", "Europe", "right", "start", "setup_next", "setup_new", "setup_next", "setup_choose_pin")
    owner.touch(*"1234", "ok", *"1234", "ok", "setup_next", "setup_finish")
    assert "hold a corner" in owner.sees()
    owner.touch("start")
    assert (owner.cabinet.scene, owner.store.settings["time_zone"]) == ("attract", "Europe/Madrid")


def test_a_power_cut_loses_no_answer_and_no_coin(boot):
    owner = boot()
    owner.tap("coin")
    owner.cabinet.wait(10)
    assert (owner.cursor, owner.cabinet["credits"]) == ("welcome", 1)
    owner = boot().press_each_control("service").choose("ro")
    owner.tap("coin")
    owner.cabinet.wait(10)
    owner = boot()
    assert (owner.cursor, owner.store.settings["language"], owner.cabinet["credits"]) == ("Europe", "ro", 2)
    owner.tap("b")
    assert owner.cursor == "ro"


@pytest.mark.long
def test_left_alone_it_gives_way_to_free_play_and_is_offered_again_until_someone_plays(boot):
    cabinet = boot().cabinet
    assert cabinet.wait_for("attract") == PATIENCE_TICKS
    cabinet = boot().cabinet
    assert cabinet.scene == "setup"
    cabinet.tap("service")
    cabinet.start("logic")
    assert boot().cabinet.scene == "attract"


def test_once_skipped_only_the_chord_brings_it_back_and_only_until_the_menu_has_been_opened(boot):
    owner = boot()
    owner.tap("b", "b")
    assert owner.cursor == "welcome"
    owner.tap("b")
    assert owner.agree().cabinet.scene == "attract"
    owner = boot()
    assert owner.cabinet.scene == "attract"
    owner.hold_the_chord()
    assert owner.cursor == "welcome"
    owner.tap("service", "service", "service")
    owner.hold_the_chord()
    assert owner.cabinet.scene not in ("setup", "service")


@pytest.mark.parametrize("ending", [("b", "right", "a"), ("service",)], ids=["skipped", "left"])
@pytest.mark.parametrize("use", ["game", "coin"])
def test_the_chord_never_gives_a_player_the_set_up_of_a_cabinet_in_use(boot, ending, use):
    owner = boot()
    owner.tap(*ending)
    if use == "game":
        record_play(owner.cabinet, "maze", 10)
    else:
        owner.tap("coin")
    owner.hold_the_chord()
    assert owner.cursor == "owner_only" and "reset-pin" in owner.sees()
    owner.tap("up", "coin", "a")
    owner.cabinet.wait(10)
    assert (owner.cabinet.scene, owner.cabinet["credits"]) == ("attract", 1 + (use == "coin"))


def test_the_owner_of_a_cabinet_in_use_gets_in_by_the_service_button_or_by_a_pin_set_from_outside(boot):
    owner = boot()
    owner.tap("b", "right", "a")
    record_play(owner.cabinet, "maze", 10)
    owner.hold_the_chord()
    owner.tap("service")
    assert owner.cursor == "status"
    owner.store.wait_for(owner.store.pin.set, "0471")
    owner = boot()
    owner.hold_the_chord()
    assert owner.key_in("0471").cursor == "status"


def test_the_pin_stays_while_it_is_the_only_way_into_the_menu(switch_on):
    owner = NewOwner(switch_on())
    owner.store.wait_for(owner.store.pin.set, "1234")
    owner.hold_the_chord()
    owner.key_in("1234").choose("settings", "pin", "clear_pin")
    assert (owner.cursor, owner.store.pin.is_set) == ("failed", True)
    owner.enter().key_in("1234").choose("settings", "pin", "clear_pin").agree()
    assert not owner.store.pin.is_set


def test_an_encoders_service_button_is_forgotten_only_once_there_is_a_pin(switch_on):
    owner = NewOwner(switch_on())
    owner.store.wait_for(owner.store.settings.set_remap, {"service": "button 9"})
    assert "Set a PIN first" in owner.enter("controls", "forget_remap").sees()
    owner.store.wait_for(owner.store.pin.set, "1234")
    owner.tap("a", "a")
    assert owner.agree().store.settings.remap == {}


def test_a_dead_card_is_replaced_by_restoring_and_restarts_into_the_old_wiring(boot, tmp_path, monkeypatch):
    stick, old_wiring, wiring = tmp_path / "stick", tmp_path / "etc.toml", tmp_path / "data" / "wiring.toml"
    stick.mkdir()
    monkeypatch.setenv("CABINET_STICK", str(stick))
    old_wiring.write_text('profile = "picade"\n')
    with Visitor(tmp_path / "dead", config=old_wiring) as dead:
        dead.set(free_play=False).tap("coin")
        dead.wait(10)
        dead.store.wait_for(dead.store.back_up, stick / "backup.zip")
    wiring.parent.mkdir()
    wiring.write_text("")
    owner = boot(config=wiring).press_each_control().answer_up_to_restore().choose("setup_restore")
    owner.cabinet.wait(10)
    owner.choose("backup.zip", "same_cabinet").agree()
    owner.cabinet.wait(60)
    assert not owner.cabinet.supervisor.over
    owner.cabinet.wait(4 * 60)
    assert owner.cabinet.supervisor.over
    owner = boot(config=wiring)
    assert (owner.cabinet.scene, owner.cabinet["credits"]) == ("attract", 1)
    assert "picade" in owner.enter("status").point("profile").sees()
