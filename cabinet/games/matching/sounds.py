"""The sounds that Matching asks for, by their names in assets/sounds/."""

from enum import StrEnum


class Sound(StrEnum):
    MOVE = "matching_move"  # the cursor steps: the faintest blip, heard up to ten times a second
    TURN = "matching_turn"  # a card turns over: a short flick, which also starts with PAIR and MISMATCH
    PAIR = "matching_pair"  # two alike: a bright rising chime of about half a second
    MISMATCH = "matching_mismatch"  # two that differ: two gentle falling notes, no scolding
    HURRY = "matching_hurry"  # ten seconds are left: a short alarm, like an owl's double hoot
    TICK = "matching_tick"  # the clock, at each second from nine to four
    LAST_TICK = "matching_last_tick"  # the clock at three, two and one: higher and more urgent
    TIME_UP = "matching_time_up"  # the clock has run out: a kindly falling tune of about a second
    CLEARED = "matching_cleared"  # the last pair is found: a fanfare of about a second and a half
    BONUS = "matching_bonus"  # one second turns into points: a tiny ping, up to twenty a second
    TOTAL = "matching_total"  # the count is over and the score stands: a till's ring
    CHAIN_2 = "matching_chain_2"  # PAIR's chime, a step higher for each pair in a row
    CHAIN_3 = "matching_chain_3"
    CHAIN_4 = "matching_chain_4"
    CHAIN_5 = "matching_chain_5"
    NEXT_TABLE = "matching_next_table"  # a table of the ladder is cleared: a run upward of under a second
    DEAL = "matching_deal"  # many cards are dealt or shown: a riffle
    SECOND_PLAYERS_PAIR = "matching_second_pair"  # PAIR in another voice, so that the ear knows who scored
    CLOSED = "matching_closed"  # the other player holds that card: a dull knock
    YOUR_TURN = "matching_your_turn"  # the turn passes: two rising notes


CHAIN_SOUNDS = (Sound.PAIR, Sound.CHAIN_2, Sound.CHAIN_3, Sound.CHAIN_4, Sound.CHAIN_5)  # by multiplier, from 1
