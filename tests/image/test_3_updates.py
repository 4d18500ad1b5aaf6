"""Case 3: updates from a stick through the menu; bundles that are refused; systems that fail and fall back."""

import json

import pytest

from cabinet.app.update_watch import FELL_BACK
from cabinet.store.db.migrations import STEPS
from systemd.image import build, slot
from systemd.image.bundle import make_bundle, signing_key
from systemd.image.host import linked_copy, put
from systemd.image.layout import SLOT_A
from systemd.image.program import SITE
from tests.image.sd_card import SdCard
from tests.image.visits import ON_FBDEV, begin_update, finish_update, hear, make_stick, offer_update, play_a_paid_game
from tests.vm.watched import COIN_CENTS

CONFIRMED = "9"
LATER_MIGRATION = """
ADDITIVE = True

def apply(db):
    db.execute("CREATE TABLE of_a_later_version (id INTEGER PRIMARY KEY)")
"""


@pytest.fixture(scope="module")
def broken_system(folder):
    """A kernel with nothing to start."""
    linked_copy(build.TREE / "boot", folder / "broken/boot")
    slot.make_file_system(folder / "broken", folder / "broken.img")
    return folder / "broken.img"


@pytest.fixture(scope="module")
def before(board, card, data_in_use):
    """The cabinet is running from slot A and has taken a coin and a score. Returns its books and scores."""
    card.fill_data_partition(data_in_use)
    card.save_on_boot_partition("WIRING.TOML", ON_FBDEV)
    board.power_on()
    board.reach("attract")
    play_a_paid_game(board)
    books, scores = board.books(), board.scores()
    assert books["cents"] == COIN_CENTS and scores
    return books, scores


@pytest.fixture(scope="module")
def just_updated(before, board, card, folder):
    """The update is in slot B, which has not been started. Returns a copy of the card."""
    checksum = card.checksum(SLOT_A)
    begin_update(board, make_stick(folder / "stick.img", build.UPDATE))
    board.run("rest 4")
    board.screenshot("progress")
    finish_update(board)
    assert card.checksum(SLOT_A) == checksum
    return SdCard(folder / "updated.img").copy_from(card)


def test_a_wiring_file_on_the_boot_partition_is_taken(before, virt):
    assert "/dev/fb0" in virt.open_files()


@pytest.mark.parametrize("fault", ["signature", "incomplete"])
def test_a_bundle_with_another_key_or_cut_off_is_refused(before, virt, card, broken_system, folder, fault):
    bundle = folder / "refused.raucb"
    if fault == "signature":
        make_bundle(bundle, broken_system, "from a stranger", signing_key(folder / "another key"))
    else:
        with build.UPDATE.open("rb") as whole:
            bundle.write_bytes(whole.read(30_000_000))
    offer_update(virt, make_stick(folder / "stick.img", bundle))
    virt.screenshot(f"refused-{fault}")
    assert f"the update was refused ({fault})" in virt.news()
    assert card.boot_state()["BOOT_ORDER"] == "A"
    virt.pull_out_stick()


def test_an_update_boots_the_other_slot_with_books_and_scores_whole(before, just_updated, virt, card):
    assert card.boot_state() == {"BOOT_ORDER": "B A", "BOOT_A_LEFT": CONFIRMED, "BOOT_B_LEFT": "3"}
    virt.power_on()
    hear(virt, "the update is confirmed")
    assert (virt.slot, virt.scene, card.boot_state()["BOOT_B_LEFT"]) == ("B", "attract", CONFIRMED)
    assert virt.run("findmnt --noheadings --output SOURCE /") == "/dev/vda3"
    assert (virt.books(), virt.scores()) == before


def test_a_system_that_cannot_start_falls_back_and_the_old_one_says_so(before, virt, card, broken_system, folder):
    working = virt.slot
    make_bundle(folder / "broken.raucb", broken_system, "broken", signing_key(build.KEY_FOLDER))
    begin_update(virt, make_stick(folder / "stick.img", folder / "broken.raucb"))
    finish_update(virt)
    for _ in range(3):
        virt.power_on_unattended()
        virt.wait_until_off()
        assert virt.slot != working and "Kernel panic" in virt.log()
    virt.power_on()
    virt.reach("attract")
    assert virt.slot == working
    assert FELL_BACK in [alert["key"] for alert in json.loads(virt.run("cabinet alerts --json"))]
    virt.screenshot("fell-back")
    assert (virt.books(), virt.scores()) == before
    virt.wait("the failed slot to leave the order", lambda: card.boot_state()["BOOT_ORDER"] == working)


def test_an_unconfirmed_system_that_migrated_the_store_falls_back_and_no_coin_is_lost(just_updated, virt, card, folder):
    virt.cut_power()
    card.copy_from(just_updated)
    put(folder / "later.py", LATER_MIGRATION)
    migrations = SITE / "cabinet/store/db/migrations"
    # Without RAUC it trades, but can never confirm itself.
    card.edit_slot(
        "B", "rm /usr/bin/rauc", f"cd {migrations}", f"write {folder}/later.py v{len(STEPS) + 1:03}_later.py"
    )
    virt.arguments = "systemd.setenv=TRIAL_SECONDS=45"
    virt.power_on()
    virt.reach("attract")
    virt.drop_coin()
    assert virt.slot == "B" and virt.attempt("grep -q of_a_later_version /var/lib/cabinet/cabinet.db*")[0] == 0
    virt.wait_until_off()
    virt.power_on()
    hear(virt, "the update did not start")
    virt.reach("attract")
    virt.drop_coin()
    assert (virt.slot, virt.books()["cents"]) == ("A", 3 * COIN_CENTS)
