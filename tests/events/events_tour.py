"""An event from a folder: its faults, its look, its questions, the prize-giving and the export."""

import os
from unittest.mock import patch

from cabinet.service.pages.prize_acts import LONG_ROLL, RUNNER_UP_TICKS
from cabinet.service.pages.prize_giving import LINGER_TICKS
from cabinet.texts import Refusal
from cabinet.ui.drawable import check_drawable
from tests.events.folders import event_folder, save_logo
from tests.scenes.signing import store_score
from tests.service.at_the_menu import Operator
from tests.service.tour_steps import each_row

TITLE = "The Harbourmasters' Winter Conference and Dinner Dance"
GUESTS = ("WWWWWWWWWWWW", "STRÝKO JOŽKO", "ȘTEFĂNIȚĂ", "MAX", "YOSHITO", "ANA")


def tour(visitor, folder):
    operator, stick = Operator(visitor), folder / "USB DISK"
    event_folder(stick / "Expo", f'title = "{TITLE}"\ngames = ["maze"]\n')
    event_folder(stick / "Typo", 'title = "Expo"\nsubtitel = "Stand B12"\n')
    save_logo(stick / "Expo" / "logo.png")
    with patch.dict(os.environ, CABINET_STICK=str(stick)):
        for part in (_from_a_folder, _questions, _prize_giving, _afterwards):
            yield from part(operator)


def _from_a_folder(operator):
    operator.enter("events", "quick_event", "Typo")
    yield "fault-in-the-file"
    operator.tap("b")
    operator.menu.refuse(Refusal("events.empty_folder"))
    operator.sees()
    try:
        check_drawable("婚礼")
    except Refusal as refusal:
        operator.menu.refuse(refusal)
    yield "undrawable"
    operator.choose("Expo")
    yield "made"
    operator.choose("start_event").tap("a")
    operator.cabinet.wait(60)
    yield "title"


def _questions(operator):
    operator.enter("events", "event.1", "guests", "guest_consent").cabinet.type_keys("May we write to you?\n")
    operator.choose("field.1").cabinet.type_keys("E-mail\n")
    each_row(operator)
    operator.nudge("guest_wait")
    yield "questions"
    operator.tap("b")


def _prize_giving(operator):
    cabinet = operator.cabinet
    for place, name in enumerate(GUESTS):
        store_score(cabinet.store, 128_000 - 9_130 * place, name, game="maze")
    operator.choose("prizes")
    cabinet.wait(LINGER_TICKS)
    operator.tap("a")
    cabinet.wait(RUNNER_UP_TICKS)
    yield "runners-up"
    cabinet.wait(2 * RUNNER_UP_TICKS)
    for stop in ("third", "second", "first", None, "raffle-1", "raffle-2"):
        operator.tap("a")
        cabinet.wait(40)
        if stop in ("third", None):
            yield "roll" if stop else "raffle"
        cabinet.wait(LONG_ROLL[-1])
        if stop:
            yield stop
    operator.tap("b")


def _afterwards(operator):
    operator.enter("events", "event.1").menu.refuse(Refusal("events.raffle_over"))
    operator.sees()
    each_row(operator)
    operator.choose("export_event")
    yield "exported"
    operator.tap("a")
    operator.choose("reset_raffle")
    yield "reset-raffle"
    operator.agree().sees()
