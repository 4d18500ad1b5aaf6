import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.coins.pulses import PulseReader, PulseTiming
from hardware.ports import Coin, Edge, PulseVerdict, RefusalKind, RefusedCoin
from hardware.wiring.model import AcceptorKind, CoinWiring, InputPin, PulseWiring
from tests.hardware.coins.bench import COIN_PIN, MS

SWITCH = CoinWiring()
PULSE = CoinWiring(AcceptorKind.PULSE, pulse=PulseWiring(InputPin(COIN_PIN), cents=10))
both = pytest.mark.parametrize("coins", [SWITCH, PULSE], ids=["switch", "pulse"])


def train(pulses, width_ms=45, rest_ms=100):
    return ([width_ms, rest_ms] * pulses)[:-1]


def test_coins_back_to_back_each_show_on_the_tick_after_the_switch_opens(build):
    bench = build(SWITCH)
    for count in range(1, 6):
        bench.signal(50)
        bench.tick(4)
        assert bench.coins == [Coin(None)] * count
        bench.tick(2)
    assert bench.widths_ms == (50,) * 5


def test_a_bouncing_contact_gives_one_coin(build):
    bench = build(SWITCH)
    bench.signal(1, 1, 2, 1, 30, 4, 20, 3, 1, 8, 1)
    bench.tick(30)
    assert (bench.coins, bench.widths_ms) == ([Coin(None)], (72,))


@both
@pytest.mark.parametrize("lengths", [[0.05], [9], train(200, 1, 3), train(500, 2, 2), train(20, 8, 40)])
def test_spikes_earn_nothing_however_many(build, coins, lengths):
    bench = build(coins)
    bench.signal(*lengths)
    bench.tick(150)
    assert (bench.coins, bench.door.faults) == ([], [])


@both
def test_refused_pulses_are_measured_too_and_only_the_latest_are_kept(build, coins):
    bench = build(coins)
    bench.signal(*train(30), 100, 3, 100, 1500)
    bench.tick(400)
    assert bench.widths_ms == (45,) * 14 + (3, 1500)


@pytest.mark.parametrize(("coins", "earned"), [(SWITCH, 1), (PULSE, 0)])
def test_a_jam_earns_at_most_one_coin_and_locks_coins_out_until_it_is_cleared(build, coins, earned):
    bench = build(coins)
    bench.signal(3000, 2, 3000)
    bench.tick(300)
    assert (len(bench.coins), bench.door.faults, bench.unlocked) == (earned, ["jammed"], False)
    bench.tick(100)
    assert (len(bench.coins), bench.door.faults, bench.unlocked) == (earned, [], True)
    bench.signal(50)
    bench.tick(6)
    assert len(bench.coins) == earned + 1


@both
@pytest.mark.parametrize("announced", [False, True])
def test_a_line_closed_at_boot_is_a_fault_and_earns_nothing(build, coins, announced):
    bench = build(coins, closed=True)
    bench.edges = [Edge(True, bench.now_ns)] * announced + [Edge(False, bench.now_ns + 60 * MS)]
    bench.tick()
    assert bench.door.faults == ["jammed"]
    bench.tick(10)
    assert (bench.coins, bench.door.faults, bench.door.take_refusals()) == ([], [], [])


@pytest.mark.parametrize("setting_ms", [20, 50, 25, 45, 65, 100])  # the CH-92x's and the DG600F's
@pytest.mark.parametrize("drift", [0.7, 1, 1.3])  # the DG600F's manual allows a fifth
def test_the_defaults_credit_every_pulse_of_every_documented_setting(build, setting_ms, drift):
    bench, jitter = build(PULSE), random.Random(setting_ms)
    bench.signal(*[length for _ in range(100) for length in (setting_ms * drift + jitter.uniform(-0.2, 0.2), 100)][:-1])
    bench.stall(30_000)
    bench.tick()
    assert (sum(bench.cents), bench.door.take_refusals()) == (1000, [])


def test_each_pulse_carries_the_verdict_that_decided_its_money(build):
    bench = build(PULSE)
    bench.signal(11.99, 100, 12, 100, 200, 100, 200.01, 100, *train(200, 1, 3))
    bench.tick(120)
    verdicts = [pulse.verdict for pulse in bench.door.recent_pulses]
    assert verdicts == [PulseVerdict.SHORT, PulseVerdict.GOOD, PulseVerdict.GOOD, PulseVerdict.LONG, PulseVerdict.SHORT]
    assert bench.cents == [10, 10]
    assert bench.door.take_refusals() == [
        RefusedCoin(RefusalKind.SHORT, 11_990),
        RefusedCoin(RefusalKind.LONG, 200_010),
        RefusedCoin(RefusalKind.SHORT, 1000),
    ]
    assert bench.door.take_refusals() == []


@pytest.mark.parametrize("width_ms", [20, 30, 45, 65, 120])
def test_a_train_is_one_piece_and_each_pulse_has_its_worth(build, width_ms):
    bench = build(PULSE)
    bench.signal(*train(3, width_ms), 600, *train(2, width_ms))
    bench.tick(120)
    assert bench.coins == [Coin(10, 1), Coin(10, 0), Coin(10, 0), Coin(10, 1), Coin(10, 0)]


@both
def test_pulses_during_a_stalled_frame_all_count(build, coins):
    bench = build(coins)
    bench.signal(*train(25))
    bench.tick(2)
    bench.stall(5000)
    bench.tick()
    assert (len(bench.coins), bench.door.faults) == (25, [])


def test_a_pulse_whose_end_was_held_up_by_the_same_stall_still_counts(build):
    bench = build(PULSE)
    bench.signal(45)
    held_up = bench.edges.pop()
    bench.stall(400)
    bench.tick()
    bench.edges.append(held_up)
    bench.tick()
    assert (bench.cents, bench.door.faults) == ([10], [])


@pytest.mark.parametrize(("coins", "earned"), [(SWITCH, 2), (PULSE, 0), (CoinWiring(AcceptorKind.NONE), 0)])
def test_a_coin_key_is_money_only_with_the_switch_acceptor(build, coins, earned):
    bench = build(coins)
    bench.taps = 2
    bench.tick(3)
    assert bench.coins == [Coin(None)] * earned


def test_a_coin_that_beats_the_lockout_is_reported(build):
    bench = build(SWITCH)
    bench.door.accept(False)
    bench.signal(50)
    bench.tick(6)
    assert (bench.unlocked, bench.coins) == (False, [Coin(None)])


@pytest.mark.parametrize(
    ("pulses", "width_ms", "rest_ms"), [(20, 45, 100), (20, 50, 350), (100, 50, 300), (3, 50, 900)]
)
def test_closing_waits_for_the_rest_of_a_coin_or_note_and_reports_it_once(build, pulses, width_ms, rest_ms):
    bench = build(PULSE)
    bench.signal(*train(pulses, width_ms, rest_ms))
    bench.tick(5)
    bench.close()
    bench.tick()
    assert sum(bench.cents) == pulses * 10


def test_closing_waits_for_a_coin_between_the_lockout_and_the_switch(build):
    bench = build(SWITCH)
    bench.edges = [Edge(True, bench.now_ns + 200 * MS), Edge(False, bench.now_ns + 250 * MS)]
    bench.tick()
    bench.close()
    assert bench.coins == [Coin(None)]


@pytest.mark.parametrize(("lengths", "seconds"), [(train(400), 40), (train(2000, 1, 3), 3), ([], 0.3)])
def test_closing_gives_up_on_a_line_that_never_rests_and_does_not_wait_for_an_idle_one(build, lengths, seconds):
    bench = build(PULSE)
    if lengths:
        bench.signal(*lengths)
    bench.tick()
    began_ns = bench.now_ns
    bench.close()
    assert bench.now_ns - began_ns == seconds * 1000 * MS


@given(st.lists(st.integers(1, 300), max_size=40), st.integers(1, 400), st.booleans())
def test_what_a_signal_earns_does_not_depend_on_the_frame_rate(lengths_ms, frame_ms, jam_counts):
    edges = [Edge(place % 2 == 0, sum(lengths_ms[: place + 1]) * MS) for place in range(len(lengths_ms))]
    end_ms = sum(lengths_ms) + 1000
    timing = PulseTiming(20, 150, 15, jam_counts)
    refused_at_once, refused_by_frames = [], []
    at_once, by_frames = PulseReader(timing, refused_at_once.append), PulseReader(timing, refused_by_frames.append)
    earned = 0
    for now_ns in range(0, end_ms * MS, frame_ms * MS):
        earned += len(by_frames.read([e for e in edges if now_ns - frame_ms * MS < e.at_ns <= now_ns], now_ns))
    assert earned == len(at_once.read(edges, end_ms * MS))
    assert (by_frames.recent, refused_by_frames) == (at_once.recent, refused_at_once)
