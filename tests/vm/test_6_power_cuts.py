"""One disk lives through every cut. The log on the host says what had been on the screen by then."""

import os
import random
import threading
import time
from collections import Counter
from contextlib import suppress

from tests.vm.bartop import ON_FBDEV, WIRING, needs_pins
from tests.vm.guest import PowerIsOff
from tests.vm.watched import COIN_CENTS

CUTS = int(os.environ.get("VM_CUTS", 20))
SEED = int(os.environ.get("VM_SEED", 1))
# In turn: anywhere in a visit, and just after each thing that must not be lost, when a late write would be caught.
MOMENTS = (("scene=attract", 25.0), ("coin", 0.4), ("score", 0.4), ("scene=play", 6.0))


class Visitor:
    def __init__(self, bartop):
        self.bartop = bartop
        self.coins_dropped = 0

    def play_until_dark(self):
        with suppress(PowerIsOff):
            while True:
                for _ in range(2):
                    self.coins_dropped += 1
                    self.bartop.drop_coin()
                self.bartop.begin_game()
                self.bartop.clear_the_table()
                self.bartop.sign()


def cut_after(bartop, event, seconds):
    try:
        bartop.wait(f"`shown {event}`", lambda: bartop.shown(event), every=0.01)
        time.sleep(seconds)
    finally:
        bartop.cut_power()


@needs_pins
def test_every_coin_and_score_that_was_shown_survives_the_power_cuts(boxed):
    dice, visitor = random.Random(SEED), Visitor(boxed)
    coins_shown, cents_shown, scores_shown = 0, 0, Counter()
    boxed.power_on()
    boxed.set_up()
    boxed.reach("attract")
    for cut in range(CUTS):
        boxed.write("/etc/cabinet/wiring.toml", ON_FBDEV if cut % 3 else WIRING)  # for the next boot
        event, most_seconds = MOMENTS[cut % len(MOMENTS)]
        seconds = dice.uniform(0, most_seconds)
        plug = threading.Thread(target=cut_after, args=(boxed, event, seconds))
        plug.start()
        visitor.play_until_dark()
        plug.join()
        assert boxed.shown(event) and "Traceback" not in boxed.log()
        coins_shown += len(boxed.coins_shown)
        cents_shown = max([cents_shown, *(lifetime for _, lifetime, _ in boxed.coins_shown)])
        scores_shown.update(boxed.scores_shown)
        print(f"cut {cut + 1}: {seconds:.2f} s after `shown {event}`, in {boxed.scene}", end="; ")

        boxed.power_on()
        boxed.reach("attract")
        boxed.see_motion("power-cut-back")
        books, scores = boxed.books(), Counter(boxed.every_score())
        print(f"{coins_shown} coins and {scores_shown.total()} scores shown so far; {scores.total()} stored, {books}")
        assert coins_shown <= books["coins"] <= visitor.coins_dropped
        assert cents_shown <= books["cents"] == books["coins"] * COIN_CENTS
        assert scores_shown <= scores
    assert coins_shown and scores_shown
