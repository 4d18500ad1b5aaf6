import os
import random
import termios
import threading

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st

from hardware.coins.serial_acceptor import take_values
from hardware.wiring.model import AcceptorKind, CoinWiring, SerialFrame, SerialWiring

VALUES = {2: 20, 5: 50, 20: 200}
FIFTY, TWO_EURO = bytes.fromhex("AA 05 AF"), bytes.fromhex("AA 14 BE")


def wiring(path, frame=SerialFrame.AA_VALUE_XOR):
    return CoinWiring(AcceptorKind.SERIAL, serial=SerialWiring(str(path), frame=frame, values=VALUES))


@pytest.fixture
def connect(build, cable):
    def connect(frame=SerialFrame.AA_VALUE_XOR):
        bench = build(wiring(cable.path, frame))
        bench.tick_until(lambda: bench.unlocked)
        return bench

    return connect


@pytest.mark.parametrize(
    ("frame", "sent"),
    [
        (SerialFrame.VALUE, "05 14 05"),
        (SerialFrame.AA_VALUE, "AA05 AA14 AA05"),
        (SerialFrame.AA_VALUE_XOR, "AA05AF AA14BE AA05AF"),
    ],
)
def test_coins_back_to_back_keep_their_worth_in_each_frame_format(connect, cable, frame, sent):
    bench = connect(frame)
    os.write(cable.fd, bytes.fromhex(sent))
    bench.tick(2)
    assert (bench.cents, bench.door.faults) == ([50, 200, 50], [])
    assert termios.tcgetattr(cable.fd)[4] == termios.B4800


@pytest.mark.parametrize("noise", ["AA", "AA AA", "AA 00", "AA 05", "AA 05 AE", "05 AF", "FF 00 14"])
def test_noise_and_bad_checksums_earn_nothing_and_do_not_hide_the_next_coin(connect, cable, noise):
    bench = connect()
    os.write(cable.fd, bytes.fromhex(noise) + TWO_EURO)
    bench.tick(2)
    assert (bench.cents, bench.door.faults) == ([200], [])


def test_a_value_that_is_not_configured_earns_nothing_and_is_reported(connect, cable):
    bench = connect()
    os.write(cable.fd, bytes.fromhex("AA 07 AD"))
    bench.tick(2)
    assert (bench.cents, bench.door.faults) == ([], ["unknown_coin"])


def test_a_frame_cut_by_a_stall_counts_but_one_cut_by_silence_does_not(connect, cable):
    bench = connect()
    for wait in (lambda: bench.stall(2000), lambda: bench.tick(5)):
        os.write(cable.fd, FIFTY[:2])
        bench.tick()
        wait()
        os.write(cable.fd, FIFTY[2:])
        bench.tick(2)
        assert bench.cents == [50]


def test_coins_are_locked_out_while_it_is_unplugged_and_count_when_it_is_back(connect, cable):
    bench = connect()
    cable.unplug()
    bench.tick(200)
    assert (bench.door.faults, bench.unlocked) == (["no_port"], False)
    cable.plug_in()
    bench.tick_until(lambda: bench.unlocked)
    os.write(cable.fd, FIFTY)
    bench.tick(2)
    assert (bench.cents, bench.door.faults) == ([50], [])


def test_a_coin_that_is_falling_at_close_is_kept(connect, cable):
    bench = connect()
    due_ns, falling = bench.now_ns + 200_000_000, [FIFTY]
    bench.devices.append(lambda: falling and bench.now_ns >= due_ns and os.write(cable.fd, falling.pop()))
    bench.close()
    assert bench.cents == [50]


def test_a_port_that_is_missing_in_use_or_no_port_at_all_is_told_apart(build, cable, tmp_path):
    (tmp_path / "file").touch()
    with serial.Serial(str(cable.path), exclusive=True):
        for name, fault in (("nothing", "no_port"), ("file", "port_unusable"), (cable.path.name, "port_unusable")):
            bench = build(wiring(tmp_path / name))
            bench.tick_until(lambda bench=bench: bench.door.faults)
            assert (bench.door.faults, bench.unlocked) == ([fault], False)


def test_the_game_goes_on_while_opening_the_port_hangs_and_hears_why_it_failed(build, monkeypatch):
    entered, released = threading.Event(), threading.Event()

    def slow_port(*args, **kwargs):
        entered.set()
        assert released.wait(60)
        raise serial.SerialException(13, "Permission denied")

    monkeypatch.setattr(serial, "Serial", slow_port)
    bench = build(wiring("/unused"))
    bench.tick_until(entered.is_set)
    bench.tick(200)
    assert (bench.door.faults, bench.unlocked) == ([], False)
    released.set()
    bench.tick_until(lambda: bench.door.faults)
    assert bench.door.faults == ["port_denied"]


@pytest.mark.parametrize(
    ("frame", "frames"),
    [
        (SerialFrame.VALUE, ["02", "05", "14"]),
        (SerialFrame.AA_VALUE, ["AA02", "AA05", "AA14"]),
        (SerialFrame.AA_VALUE_XOR, ["AA02A8", "AA05AF", "AA14BE"]),
    ],
)
def test_random_bytes_earn_exactly_the_valid_frames_among_them(connect, cable, frame, frames):
    bench = connect(frame)
    dice = random.Random(4)
    noise = bytes(dice.choice([0xAA, 0xAA, 0x05, 0xAF, 0x14, 0xBE, dice.randrange(256)]) for _ in range(6000))
    for at in range(0, len(noise), 50):
        os.write(cable.fd, noise[at : at + 50])
        bench.tick()
    bench.tick(2)
    assert bench.cents
    assert sum(bench.cents) == sum(
        noise.count(bytes.fromhex(f)) * c for f, c in zip(frames, (20, 50, 200), strict=True)
    )


@given(st.binary(max_size=300), st.sampled_from(SerialFrame))
def test_the_parser_keeps_less_than_a_frame(noise, frame):
    heard = bytearray(noise)
    assert set(take_values(heard, frame, VALUES)) <= set(noise)
    assert len(heard) < 3
