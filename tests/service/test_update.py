import configparser
import zipfile

import pytest

from cabinet.app.update_watch import FELL_BACK, FRAMES_TO_CONFIRM
from hardware.host.updates import COMPATIBLE, open_updater
from systemd.image.layout import RECIPE
from tests.service.at_the_menu import Operator, record_play
from tests.service.sd_card_system import NEWER, REFUSED_BUNDLES, RUNNING, bundle, stand_in_for_the_card

CONFIRM = "rauc status mark-good"
RESTART = "systemctl --no-ask-password reboot"


@pytest.fixture
def card(tmp_path, monkeypatch):
    return lambda boot_arguments="": stand_in_for_the_card(tmp_path, monkeypatch, boot_arguments)


def show_frames(cabinet, frames):
    for _ in range(frames):
        cabinet.supervisor.frame()
    cabinet.wait(1)


def test_an_update_shows_both_versions_then_installs_and_restarts(card, operator, stick):
    programs = card()
    (stick / "Night Owl (1).RAUCB").write_text(bundle())
    (stick / "._Night Owl (1).RAUCB").write_text("a Mac's notes")
    operator.enter("system", "update")
    assert RUNNING in operator.sees() and NEWER in operator.sees()
    assert not any("install" in call.split() for call in programs.calls)
    operator.agree()
    assert programs.calls[-2:] == [f"rauc install {stick}/Night Owl (1).RAUCB", RESTART]


def test_an_update_is_also_offered_on_the_sticks_page(card, operator, stick):
    card()
    (stick / "new.raucb").write_text(bundle())
    assert NEWER in operator.enter("stick", "update").sees()


def test_status_shows_the_version_that_the_update_page_does(card, operator):
    card()
    assert RUNNING in operator.enter("status").sees()


@pytest.mark.parametrize("on_the_card", [False, True])
def test_a_wiring_fault_names_the_boot_partition_only_on_the_card(card, operator, on_the_card):
    if on_the_card:
        card()
    operator.cabinet.supervisor.context.wiring_fault = "wiring.toml: pins.lefft is not a key"
    operator.cabinet.wait(30)
    assert "pins.lefft" in operator.sees()
    assert ("drive NIGHT OWL" in operator.sees()) == on_the_card


def test_the_operator_chooses_among_several_bundles(card, operator, stick):
    card()
    for name in ("1.1", "1.2"):
        (stick / f"{name}.raucb").write_text(bundle(f"{name}.7"))
    assert "1.1.7" in operator.enter("system", "update", "1.1.raucb").sees()


@pytest.mark.parametrize(
    ("fault", "cause"),
    {
        "signature": "signed with another key",
        "incomplete": "cut off",
        "other_product": "another kind of machine",
        "damaged": "damaged",
        "failed": "'/dev/card3' not found",
    }.items(),
)
def test_a_bad_bundle_is_refused_with_its_cause_and_nothing_restarts(card, operator, stick, fault, cause):
    programs = card()
    (stick / "new.raucb").write_text(REFUSED_BUNDLES[fault])
    if operator.enter("system", "update").cursor == "no":
        operator.agree()
    assert operator.cursor == "failed" and RESTART not in programs.calls
    assert cause in operator.sees()


def test_a_cabinet_that_was_installed_by_hand_is_told_how_to_update(operator, stick):
    assert "make install" in operator.enter("system", "update").sees()


def test_the_driver_reports_progress_and_expects_the_cards_own_bundles(card, tmp_path):
    card()
    (tmp_path / "new.raucb").write_text(bundle())
    steps = []
    open_updater().install(tmp_path / "new.raucb", steps.append)
    assert steps == [0, 57, 100]
    settings = configparser.ConfigParser()
    settings.read(RECIPE / "root/etc/rauc/system.conf")
    assert settings["system"]["compatible"] == COMPATIBLE


@pytest.mark.parametrize(("boot_arguments", "calls"), [("cabinet.trial", [CONFIRM]), ("", [])])
def test_a_slot_on_trial_is_confirmed_once_after_frames_were_shown(card, switch_on, boot_arguments, calls):
    programs = card(boot_arguments)
    cabinet = switch_on()
    assert programs.calls == []
    show_frames(cabinet, FRAMES_TO_CONFIRM)
    assert programs.calls == calls


def test_a_slot_that_is_out_of_order_or_cannot_store_a_coin_is_not_confirmed(card, switch_on, monkeypatch):
    programs = card("cabinet.trial")
    cabinet = switch_on()
    cabinet.supervisor.context.wiring_fault = "a key that this version does not know"
    show_frames(cabinet, FRAMES_TO_CONFIRM)
    cabinet.supervisor.context.wiring_fault = None
    monkeypatch.setattr(type(cabinet.store), "takes_money", False)
    show_frames(cabinet, FRAMES_TO_CONFIRM)
    assert programs.calls == []


def test_a_confirmation_that_fails_is_tried_again_until_it_works(card, switch_on):
    programs = card("cabinet.trial")
    programs.add("rauc", script="exit 1")
    cabinet = switch_on()
    show_frames(cabinet, FRAMES_TO_CONFIRM)
    programs.add("rauc")
    show_frames(cabinet, FRAMES_TO_CONFIRM)
    show_frames(cabinet, FRAMES_TO_CONFIRM)
    assert programs.calls == [CONFIRM] * 2


def test_a_fall_back_is_told_on_the_title_and_stays_on_the_status_page(card, switch_on):
    programs = card("cabinet.fell_back")
    operator = Operator(switch_on())
    operator.cabinet.wait(30)
    assert "the earlier version is back" in operator.sees()
    assert programs.calls == ["rauc status mark-bad other"]
    assert operator.enter("status").point(FELL_BACK).cursor == FELL_BACK


def test_the_support_file_holds_checks_logs_and_versions_but_no_names(card, operator, stick):
    card().add("journalctl", script='echo "lines of $*"')
    record_play(operator.cabinet, "logic", 900, name="ZUZANA")
    operator.enter("stick", "support")
    with zipfile.ZipFile(stick / "cabinet-support-01.zip") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert RUNNING in parts["versions.txt"] and "rauc 1.13-3" in parts["versions.txt"]
    assert "storage" in parts["doctor.txt"] and "--unit=cabinet.service" in parts["cabinet.log"]
    assert "ZUZANA" not in "".join(parts.values())
