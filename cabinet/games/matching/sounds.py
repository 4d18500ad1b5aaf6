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
