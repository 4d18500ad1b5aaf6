"""Case 4: one card lives through ten power cuts. The log on the host says what had been on the screen by then."""

import threading
import time
from collections import Counter
from contextlib import suppress

import pytest

from systemd.image import build
from systemd.image.layout import BOOT, SLOT_A, SLOT_B
from tests.image.visits import (
    ON_FBDEV,
    begin_update,
    charge_for_one_quick_game,
    hear,
    make_stick,
    play_a_paid_game,
    skip_set_up,
)
from tests.vm.guest import PowerIsOff
from tests.vm.watched import COIN_CENTS


class Witness:
    """Cuts the power, and remembers all that the cabinet had shown."""

    def __init__(self, board, card):
        self.board, self.card = board, card
        self.cuts, self.cents, self.scores = 0, 0, Counter()
        self.checksums = {part: card.checksum(part) for part in (BOOT, SLOT_A)}

    def cut_when(self, what, condition, meanwhile=bool, delay_seconds=0):
        board = self.board

        def pull_the_plug():
            try:
                board.wait(what, condition, every=0.02)
                time.sleep(delay_seconds)
            finally:
                board.cut_power()

        plug = threading.Thread(target=pull_the_plug)
        plug.start()
        with suppress(PowerIsOff):
            meanwhile()
        plug.join()
        assert condition() and "Traceback" not in board.log()
        self.cuts += 1
        self.cents = max([self.cents, *(lifetime for _, lifetime, _ in board.coins_shown)])
        self.scores.update(board.scores_shown)
        print(f"cut {self.cuts}, at {what}: {self.cents} cents and {self.scores.total()} scores shown so far")

    def power_on_and_check(self, slot="A"):
        board = self.board
        board.power_on()
        board.reach("attract")
        assert board.slot == slot and "did not start" not in board.log()
        assert board.books()["cents"] == self.cents
        assert Counter(board.every_score()) == self.scores
        assert {part: self.card.checksum(part) for part in self.checksums} == self.checksums


@pytest.fixture(scope="module")
def witness(board, card):
    card.save_on_boot_partition("wiring.toml", ON_FBDEV)
    return Witness(board, card)


def test_cuts_in_the_first_boot(witness, virt, card):
    moments = {
        "the partition's growth": card.has_grown,
        "the taking of the wiring": lambda: "Starting cabinet-wiring" in virt.log(),
        "the set-up's first picture": lambda: virt.scene,
    }
    for what, condition in moments.items():
        virt.power_on_unattended()
        witness.cut_when(what, condition)
    virt.power_on()
    skip_set_up(virt)
    assert int(virt.run("df --output=size --block-size=1M /var | tail -1")) > 1000
    assert "/dev/fb0" in virt.open_files()
    charge_for_one_quick_game(virt)


@pytest.mark.parametrize(
    ("shown", "delay_seconds"), [("coin", 0), ("scene=play", 1), ("score", 0), ("scene=leaderboard", 0)]
)
def test_a_cut_in_play(witness, virt, shown, delay_seconds):
    witness.cut_when(f"`shown {shown}`", lambda: virt.shown(shown), lambda: play_a_paid_game(virt), delay_seconds)
    witness.power_on_and_check()


def test_a_cut_while_the_update_is_copied(witness, virt, card, folder):
    begin_update(virt, make_stick(folder / "stick.img", build.UPDATE))
    witness.cut_when("40 MiB of slot B", lambda: any(card.read(SLOT_B.offset + (40 << 20), 1 << 20)))
    assert "the update is installed" not in virt.log()
    witness.power_on_and_check()


def test_cuts_as_the_update_ends_and_in_the_new_slots_first_boot(witness, virt, card, folder):
    begin_update(virt, folder / "stick.img")
    witness.cut_when("the change of slot", lambda: card.boot_state()["BOOT_ORDER"] == "B A")
    witness.checksums[SLOT_B] = card.checksum(SLOT_B)
    virt.power_on_unattended()
    witness.cut_when("the new slot's start", lambda: "Starting cabinet.service" in virt.log())
    witness.power_on_and_check("B")
    hear(virt, "the update is confirmed")
    assert witness.cuts >= 10 and witness.cents == 4 * COIN_CENTS and witness.scores.total() == 2
