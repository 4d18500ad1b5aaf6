from cabinet.games.contract import LEFT, Inputs
from cabinet.games.repeat import StickRepeat


def test_a_held_stick_moves_once_then_waits_then_repeats():
    repeat = StickRepeat(delay_ticks=18, every_ticks=6)
    moves = [tick for tick in range(32) if repeat.step(Inputs(LEFT, LEFT if tick == 0 else 0))]
    assert moves == [0, 18, 24, 30]


def test_a_stick_that_was_stuck_beforehand_moves_nothing():
    repeat = StickRepeat()
    assert not any(repeat.step(Inputs(LEFT, 0)) for _ in range(100))
