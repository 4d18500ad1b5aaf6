from pathlib import Path

from cabinet.asset_files import asset_path
from hardware.wiring.file import load_wiring


def test_a_wiring_file_of_version_1_means_what_it_meant():
    wiring = load_wiring(Path(__file__).parent / "fixtures" / "wiring-1.toml", asset_path("profiles"))
    coins, outputs = wiring.coins, wiring.outputs
    assert (wiring.chip, wiring.display.kind, wiring.display.device) == ("pinctrl-rp1", "fbdev", "/dev/fb1")
    assert [wiring.pins[control].pin for control in ("up", "a", "coin", "shutdown")] == [17, 24, 6, 4]
    assert [control for control, switch in wiring.pins.items() if switch.normally_closed] == ["coin"]
    assert (wiring.keys["a"], wiring.buttons["coin"]) == (("left ctrl", "space"), (6, 8))
    assert (coins.acceptor, coins.cctalk.positions) == ("cctalk", {1: 10, 16: 50})
    assert (coins.pulse.cents, coins.serial.values) == (20, {1: 50, 2: 100, 4: 200})
    assert (outputs.meter.pin, outputs.lockout.active_high, outputs.lamps["start"].pin) == (12, False, 21)


def test_a_wiring_file_for_two_players_means_what_it_meant():
    wiring = load_wiring(Path(__file__).parent / "fixtures" / "wiring-1-two-players.toml", asset_path("profiles"))
    assert [tuple(switch) for control, switch in wiring.switches() if control == "a"] == [(24, False), (4, True)]
    assert (wiring.pins["up2"].pin, wiring.pins["coin2"].pin, wiring.keys["a2"]) == (7, 16, ("a", "q"))
    assert (wiring.buttons["down2"], wiring.buttons["left"]) == (("axis 3 +", "hat 1 down"), ("axis 2 + from -100",))
    assert wiring.second_buttons == {"a": (5,), "coin": ()}
    assert tuple(wiring.outputs.lamps["start2"]) == (20, False)
