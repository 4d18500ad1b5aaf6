import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.coins import cctalk_frames as frames
from tests.hardware.coins.cctalk_acceptor import reply_frame

FULL_BUFFER = bytes([5, 1, 4, 1, 3, 1, 2, 1, 1, 1])


def test_requests_are_framed_for_their_address_and_sum_to_zero():
    assert frames.set_coin_mask(0x0105).frame(2) == bytes.fromhex("02 02 01 E7 05 01 0E")
    assert frames.set_master_switch(False).frame(2) == bytes.fromhex("02 01 01 E4 00 18")
    assert frames.read_coin_name(12).frame(11) == bytes.fromhex("0B 01 01 B8 0C 2F")


def test_a_reply_counts_only_if_whole_sound_and_from_our_acceptor():
    request, reply = frames.read_coin_name(1), bytes.fromhex("01 06 02 00 47 42 30 32 30 42 9A")
    assert frames.find_reply(request.frame(2) + reply[:5] + reply, request, 2) == b"GB020B"
    assert frames.find_reply(reply, request, 3) is None
    assert frames.find_reply(reply, frames.READ_EVENTS, 2) is None
    for at in range(len(reply)):
        assert frames.find_reply(reply[:at], request, 2) is None
        assert frames.find_reply(reply[:at] + bytes([reply[at] ^ 16]) + reply[at + 1 :], request, 2) is None


@pytest.mark.parametrize(
    ("name", "cents"), [(b"EU005A", 5), (b"GB200B", 200), (b"HU2K0A", 2000), (b"HU2K5A", 2500), (b"HU20KA", 20_000)]
)
def test_a_coin_name_gives_its_worth(name, cents):
    assert frames.parse_coin_name(name).cents == cents


@pytest.mark.parametrize(
    "name", [b"......", b"      ", bytes(6), b"TK100A", b"EU000A", b"EU.25A", b"EU7.5A", b"EU...A"]
)
def test_blanks_tokens_and_fractions_of_a_cent_are_not_money(name):
    assert frames.parse_coin_name(name) is None


def test_only_the_first_currency_is_taken():
    assert frames.cents_by_position({1: b"TK001A", 2: b"EU050A", 3: b"GB100A", 4: b"EU200A"}) == {2: 50, 4: 200}


@pytest.mark.parametrize(
    ("last", "now", "positions", "lost"),
    [
        (9, 9, [], 0),
        (0, 0, [], 0),
        (0, 2, [4, 5], 0),
        (30, 33, [3, 4, 5], 0),
        (254, 1, [4, 5], 0),
        (255, 4, [2, 3, 4, 5], 0),
        (252, 4, [1, 2, 3, 4, 5], 2),
        (0, 255, [1, 2, 3, 4, 5], 250),
    ],
)
def test_the_counter_says_how_many_events_are_new(last, now, positions, lost):
    news = frames.events_since(last, bytes([now]) + FULL_BUFFER)
    assert ([event.position for event in news.events], news.lost, news.was_reset) == (positions, lost, False)


def test_a_reset_is_seen_even_if_an_event_followed_it():
    assert frames.events_since(90, bytes(11)) == ([], 0, True)
    assert frames.events_since(90, bytes([1, 3, 1]) + bytes(8)) == ([(3, 1)], 0, True)


@given(st.binary(max_size=60), st.binary(min_size=11, max_size=11), st.integers(0, 255))
def test_any_event_buffer_is_found_behind_any_noise_and_gives_five_events_at_most(noise, data, last):
    assert frames.find_reply(noise + reply_frame(data), frames.READ_EVENTS, 2) == data
    assert len(frames.events_since(last, data).events) <= 5


@given(st.binary(max_size=8) | st.text("019.KM\n", min_size=3, max_size=3).map(lambda value: f"EU{value}A".encode()))
def test_any_name_is_a_positive_sum_or_nothing(name):
    coin = frames.parse_coin_name(name)
    assert coin is None or coin.cents > 0
