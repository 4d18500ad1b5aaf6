import os
import random
import socket
import threading

import pytest

from hardware.wiring.model import AcceptorKind, CcTalkWiring, CoinWiring, OutputWiring
from tests.hardware.coins.bench import MS
from tests.hardware.coins.cctalk_acceptor import BUSY, NAK, CcTalkAcceptor, reply_frame

EVENTS, NAME, MASK, MASTER = 229, 184, 231, 228
TEN, FIFTY, TWO_EURO = 1, 3, 5
CENTS = {1: 10, 2: 20, 3: 50, 4: 100, 5: 200}


@pytest.fixture
def attach(build, cable):
    def attach(table=None, **traits):
        wiring = CoinWiring(AcceptorKind.CCTALK, cctalk=CcTalkWiring(str(cable.path), positions=table or {}))
        bench = build(wiring, OutputWiring())
        device = CcTalkAcceptor(cable.fd, clock=lambda: bench.now_ns / 1e9, **traits)
        bench.devices.append(lambda: cable.fd is not None and device.serve())
        return bench, device

    return attach


def until_accepting(bench, device, position=FIFTY):
    bench.tick_until(lambda: device.requests)
    for _ in range(3000):
        bench.tick()
        if device.accepts(position):
            return
    pytest.fail("it never took coins")


@pytest.fixture
def ready(attach):
    bench, device = attach()
    until_accepting(bench, device)
    return bench, device


@pytest.mark.parametrize("echo", [True, False])
def test_coins_back_to_back_are_credited_once_in_order_with_or_without_echo(attach, echo):
    bench, device = attach(echo=echo)
    until_accepting(bench, device)
    assert all(device.insert(position) for position in (5, 1, 3, 3, 4))
    bench.tick(120)
    assert (bench.cents, bench.door.faults) == ([200, 10, 50, 50, 100], [])


def test_old_events_are_a_baseline_taken_before_coins_are_enabled(attach):
    bench, device = attach()
    for _ in range(3):
        device.record(TWO_EURO, 1)
    until_accepting(bench, device)
    bench.tick(30)
    assert bench.cents == []
    assert device.requests[:3] == [(MASK, b"\0\0"), (MASTER, b"\0"), (EVENTS, b"")]


def test_it_starts_locked_and_follows_what_is_wanted(attach):
    bench, device = attach()
    bench.door.accept(False)
    bench.tick_until(lambda: device.requests)
    bench.tick(300)
    assert not device.insert(FIFTY)
    bench.door.accept(True)
    bench.tick(6)
    assert device.insert(FIFTY)
    bench.door.accept(False)
    bench.tick(6)
    assert not device.insert(TEN)
    assert (bench.cents, bench.door.faults) == ([50], [])


def test_it_is_polled_every_100_to_200_ms_and_only_while_the_game_loop_runs(ready):
    bench, device = ready
    device.requests.clear()
    bench.tick(600)
    assert 50 <= device.requests.count((EVENTS, b"")) <= 100
    device.insert(FIFTY)
    bench.stall(5000)
    device.serve()
    assert not device.insert(TEN)
    bench.tick(10)
    assert (bench.cents, bench.door.faults, device.accepts(TEN)) == ([50], [], True)


def test_no_coin_is_lost_or_doubled_as_the_counter_wraps(ready):
    bench, device = ready
    for _ in range(130):
        assert all(device.insert(TEN) for _ in range(4))
        bench.tick(12)
    assert (bench.cents, bench.door.faults) == ([10] * 520, [])


def test_events_beyond_the_buffer_are_reported_and_the_last_five_credited(ready):
    bench, device = ready
    for _ in range(7):
        device.insert(TEN)
    bench.tick(12)
    assert (bench.cents, bench.door.faults) == ([10] * 5, ["lost_events"])


@pytest.mark.parametrize("coins_before", [0, 3], ids=["unseen", "seen"])
def test_after_a_reset_coins_are_enabled_again_and_nothing_is_made_up(ready, coins_before):
    bench, device = ready
    for _ in range(coins_before):
        device.insert(TEN)
    bench.tick(12)
    device.reset()
    assert not device.insert(FIFTY)
    bench.tick(150)
    assert device.insert(TWO_EURO)
    bench.tick(12)
    assert (bench.cents, bench.door.faults) == ([10] * coins_before + [200], [])


def test_a_reset_that_shows_is_mended_at_once_and_the_coins_are_learnt_anew(ready):
    bench, device = ready
    device.insert(TEN)
    bench.tick(12)
    device.coins = ["EU100A"]
    device.reset()
    bench.tick(45)
    assert device.insert(1)
    bench.tick(12)
    assert bench.cents == [10, 100]


def test_a_coin_taken_as_the_cable_came_out_is_credited_when_it_is_back(ready, cable):
    bench, device = ready
    device.insert(TWO_EURO)
    cable.unplug()
    bench.tick(200)
    assert (bench.cents, bench.door.faults) == ([], ["no_port"])
    cable.plug_in()
    device.fd = cable.fd
    device.requests.clear()
    until_accepting(bench, device)
    assert (bench.cents, bench.door.faults) == ([200], [])


def test_a_silent_acceptor_is_reported_and_its_replacement_is_asked_for_its_coins(ready):
    bench, device = ready
    device.mute = True
    bench.tick(120)
    assert bench.door.faults == ["silent"]
    device.coins, device.mute = ["EU200A"], False
    device.reset()
    until_accepting(bench, device, 1)
    device.insert(1)
    bench.tick(12)
    assert (bench.cents, bench.door.faults) == ([200], [])


@pytest.mark.parametrize("seed", range(4))
def test_on_a_bad_wire_the_credit_matches_the_cash_box(attach, seed):
    bench, device = attach(echo=seed % 2 == 0)
    dice = random.Random(seed)

    def garble(header, reply):
        at = dice.randrange(len(reply))
        flipped = reply[:at] + bytes([reply[at] ^ 1 << dice.randrange(8)]) + reply[at + 1 :]
        noisy = dice.randbytes(9) + reply + dice.randbytes(3)
        return dice.choice([flipped, reply[:at], b"", reply_frame(header=BUSY), noisy, noisy, *[reply] * 10])

    device.garble = garble
    until_accepting(bench, device)
    cash_box = []
    for _ in range(60):
        position = dice.randint(1, 5)
        cash_box += [CENTS[position]] * device.insert(position)
        bench.tick(30)
    bench.tick(120)
    assert len(cash_box) > 40
    assert bench.cents == cash_box


def test_random_bytes_earn_nothing(ready, cable):
    bench, device = ready
    device.mute = True
    dice = random.Random(1)
    for _ in range(600):
        os.write(cable.fd, dice.choice([b"", b"\x01\x0b\x02"]) + dice.randbytes(30))
        bench.tick()
    assert (bench.cents, bench.door.faults) == ([], ["silent"])


def test_a_late_reply_does_not_price_the_next_position(attach):
    bench, device = attach()
    delayed = []

    def lag_from_the_first_name_on(header, reply):
        if header == NAME and [asked for asked, _ in device.requests].count(NAME) == 1:
            delayed.append(reply)
        elif delayed and header == NAME:
            delayed.append(reply)
            return delayed.pop(0)
        elif delayed:
            return delayed.pop() + reply
        else:
            return reply
        return b""

    device.garble = lag_from_the_first_name_on
    until_accepting(bench, device)
    assert all(device.insert(position) for position in CENTS)
    bench.tick(12)
    assert bench.cents == list(CENTS.values())


def test_a_coin_whose_name_was_lost_on_the_wire_is_asked_for_again(attach):
    bench, device = attach()
    device.garble = lambda header, reply: b"" if device.requests[-1] == (NAME, b"\x03") else reply
    until_accepting(bench, device, TEN)
    assert not device.insert(FIFTY)
    device.garble = lambda header, reply: reply
    bench.tick(600)
    assert device.insert(FIFTY)
    bench.tick(12)
    assert bench.cents == [50]


@pytest.mark.parametrize("answer", [b"", reply_frame(header=NAK)], ids=["ignored", "refused"])
def test_an_acceptor_with_six_positions_and_no_master_switch_works(attach, answer):
    bench, device = attach(positions=6)
    device.garble = lambda header, reply: answer if header == MASTER or not reply else reply
    until_accepting(bench, device)
    for _ in range(40):
        assert device.insert(FIFTY)
        bench.tick(30)
    bench.tick(60)
    assert (bench.cents, bench.door.faults) == ([50] * 40, [])


def test_only_coins_with_a_worth_are_enabled_and_the_wiring_file_can_price_a_token(attach):
    bench, device = attach({2: 75}, coins=["EU050A", "TK001A"])
    until_accepting(bench, device, 2)
    assert [device.insert(1), device.insert(2)] == [False, True]
    device.record(9, 1)
    bench.tick(12)
    assert (bench.cents, bench.door.faults) == ([75], ["unknown_coin"])


def test_an_acceptor_with_nothing_but_tokens_is_reported(attach):
    bench, device = attach(coins=["TK001A"])
    bench.tick_until(lambda: bench.door.faults)
    bench.tick(30)
    assert (bench.door.faults, device.insert(1)) == (["no_coins"], False)


@pytest.mark.parametrize(
    ("code", "faults", "refusals"),
    [
        *((code, ["blocked"], []) for code in (14, 15, 26, 32)),
        *((code, ["tampered"], []) for code in (17, 20)),
        *((code, ["gate_stuck"], []) for code in (29, 30)),
        (36, ["swallowed"], ["swallowed"]),
        *((code, [], ["returned"]) for code in (1, 130)),
        (254, [], []),
    ],
)
def test_an_error_earns_nothing_and_a_grave_one_is_shown_until_a_good_coin(ready, code, faults, refusals):
    bench, device = ready
    device.record(0, code)
    bench.tick(60)
    assert (bench.cents, bench.door.faults) == ([], faults)
    assert [refused.kind for refused in bench.door.take_refusals()] == refusals
    device.insert(TEN)
    bench.tick(12)
    assert (bench.cents, bench.door.faults) == ([10], [])


@pytest.mark.parametrize("ticks", range(8))
def test_closing_inhibits_and_keeps_the_last_coins_at_any_point_of_a_poll(ready, ticks):
    bench, device = ready
    bench.tick(ticks)
    device.insert(FIFTY)
    began_ns, past_the_gate = bench.now_ns, [TWO_EURO]
    bench.devices.append(
        lambda: past_the_gate and bench.now_ns >= began_ns + 200 * MS and device.record(past_the_gate.pop(), 1)
    )
    bench.close()
    assert (bench.cents, device.master, device.mask) == ([50, 200], False, 0)
    assert bench.now_ns - began_ns < 600 * MS


def test_closing_inhibits_an_acceptor_that_we_cannot_hear(ready):
    bench, device = ready
    device.garble = lambda header, reply: b""
    began_ns = bench.now_ns
    bench.close()
    assert not device.master
    assert bench.now_ns - began_ns < 1500 * MS


def test_the_simulated_acceptor_also_serves_a_socket_from_a_thread():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        server = threading.Thread(target=CcTalkAcceptor(theirs.fileno(), echo=False).run, args=[threading.Event()])
        server.start()
        ours.settimeout(60)
        ours.sendall(bytes.fromhex("02 01 01 B8 05 3F"))
        reply = ours.recv(99)
        ours.close()
        server.join()
    assert reply == bytes.fromhex("01 06 02 00 45 55 32 30 30 41 8A")
