import tomllib
from itertools import groupby
from pathlib import Path

import pytest
from gpiozero import OutputDevice
from gpiozero.pins.mock import MockFactory

from hardware.coins.choice import open_coins
from hardware.coins.outputs import CoinMeter
from hardware.coins.source import Fault
from hardware.errors import HardwareError
from hardware.ports import BIT, Coin
from hardware.wiring.model import AcceptorKind, CoinWiring, OutputPin, OutputWiring, Wiring
from tests.hardware.coins.bench import LOCKOUT_PIN, METER_PIN, MS, PATIENCE_SECONDS, Bench, wait_for

ROOT = Path(__file__).parents[3]
ALL = OutputWiring(OutputPin(METER_PIN), 110, OutputPin(LOCKOUT_PIN), {"a": OutputPin(19), "start": OutputPin(21)})


def levels(pin):
    return [level for level, _ in groupby(bool(change.state) for change in pin.states)]


def test_the_meter_gives_each_step_a_full_pulse_and_an_equal_rest(monkeypatch):
    monkeypatch.setattr("hardware.coins.outputs.OVERRUN_MS", PATIENCE_SECONDS * 1000)
    with MockFactory() as factory:
        coil = OutputDevice(METER_PIN, pin_factory=factory)
        meter = CoinMeter(coil, 110)
        meter.count(2)
        meter.count(1)
        trace = []
        for now_ms in range(1000):
            meter.step(now_ms * MS)
            trace.append(coil.value)
        meter.close()
    runs = [(level, len(list(run))) for level, run in groupby(trace)]
    assert runs == [(1, 110), (0, 110), (1, 110), (0, 110), (1, 110), (0, 450)]


def test_the_meter_coil_goes_off_though_the_game_loop_stalls_and_no_step_is_lost(build):
    bench = build(CoinWiring(), ALL)
    coil = bench.factory.pin(METER_PIN)
    bench.outputs.count(2)
    bench.tick()
    wait_for(lambda: levels(coil) == [False, True, False])
    bench.tick(60)
    assert levels(coil) == [False, True, False, True, False]


def test_closing_switches_everything_off_for_good(build):
    bench = build(CoinWiring(), ALL)
    pins = [bench.factory.pin(number) for number in (METER_PIN, LOCKOUT_PIN, 19)]
    bench.outputs.count(5)
    bench.outputs.light(BIT["a"])
    bench.tick()
    bench.close()
    bench.door.accept(True)
    bench.outputs.light(BIT["a"])
    bench.tick(60)
    assert [levels(pin) for pin in pins] == [[False, True, False]] * 3


@pytest.mark.parametrize("active_high", [True, False])
def test_the_lockout_starts_locked_and_follows_what_is_wanted(active_high):
    bench = Bench(CoinWiring(), OutputWiring(lockout=OutputPin(LOCKOUT_PIN, active_high)))
    bench.tick()
    seen = [bench.unlocked]
    for wanted in (True, False):
        bench.door.accept(wanted)
        seen.append(bench.unlocked)
    bench.close()
    bench.factory.close()
    assert [level == active_high for level in seen] == [False, True, False]


def test_with_no_acceptor_the_lockout_never_opens(build):
    bench = build(CoinWiring(AcceptorKind.NONE))
    bench.tick()
    assert not bench.unlocked


def test_only_the_lamps_asked_for_are_lit(build):
    bench = build(CoinWiring(), ALL)
    lamps = bench.factory.pin(19), bench.factory.pin(21)
    bench.outputs.light(BIT["a"] | BIT["b"])
    assert [lamp.state for lamp in lamps] == [1, 0]
    bench.outputs.light(BIT["start"])
    assert [lamp.state for lamp in lamps] == [0, 1]


def test_with_no_pins_a_coin_key_still_works_and_closing_does_not_wait():
    waits = []
    door, outputs = open_coins(Wiring(outputs=ALL), None, list, [0, 1].pop, waits.append)
    door.accept(True)
    outputs.count(1)
    outputs.step(0)
    assert door.poll(0) == [Coin(None)]
    door.close()
    outputs.close()
    assert waits == []


def test_an_output_pin_that_is_taken_is_named_and_the_others_are_let_go():
    with MockFactory() as factory, OutputDevice(19, pin_factory=factory):
        with pytest.raises(HardwareError, match="BCM 19 cannot be an output"):
            open_coins(Wiring(outputs=ALL), factory, list, int)
        assert factory.pin(LOCKOUT_PIN).function == "input"


@pytest.mark.parametrize("language", ["en", "sk", "ro"])
def test_every_fault_has_an_alert_that_fits(language):
    alerts = {}
    for path in (ROOT / "assets/texts").rglob(f"*{language}.toml"):
        alerts |= tomllib.loads(path.read_text(encoding="utf-8")).get("alert", {}).get("coin", {})
    assert {fault for fault in Fault if 0 < len(alerts.get(fault, "")) <= 100} == set(Fault)
