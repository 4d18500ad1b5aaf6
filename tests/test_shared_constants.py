"""Games may not import `hardware`, nor `hardware` the cabinet, so these are written on both sides and must agree."""

from datetime import datetime

from cabinet.service.widgets import dials
from cabinet.store import days
from cabinet.ui import screen
from hardware import ports
from hardware.host import checkup


def test_the_screen_and_the_display_agree_where_a_photo_shows():
    assert screen.SEE_THROUGH == ports.SEE_THROUGH


def test_the_doctor_the_alert_and_the_dials_agree_on_the_first_year_of_a_clock_that_is_set():
    new_year = int(datetime(checkup.EARLIEST_YEAR, 1, 1).timestamp())
    assert days.clock_is_set(new_year)
    assert not days.clock_is_set(new_year - 1)
    assert dials.YEARS[0] == checkup.EARLIEST_YEAR
