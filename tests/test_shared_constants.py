"""Games may not import `hardware`, nor `hardware` the cabinet, so these are written on both sides and must agree."""

from cabinet.games import contract
from cabinet.ui import screen
from hardware import ports


def test_the_screen_and_the_display_agree_where_a_photo_shows():
    assert screen.SEE_THROUGH == ports.SEE_THROUGH


def test_games_and_drivers_agree_on_each_controls_bit():
    for control in ("up", "down", "left", "right", "a", "b", "start"):
        assert getattr(contract, control.upper()) == ports.BIT[control]
