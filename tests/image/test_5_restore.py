"""Case 5: a dead card is replaced by flash, restore, play. The restored cabinet then serves for some smaller checks."""

from cabinet.cli.settings import PIN_IS_SET
from tests.image.visits import ON_FBDEV, make_stick, play_a_paid_game, restore_in_set_up, save_on_stick
from tests.vm.tablet import touch_forward_and_back
from tests.vm.watched import COIN_CENTS


def test_a_blank_card_is_restored_from_a_backup(virt, card, data_in_use, folder):
    card.fill_data_partition(data_in_use)
    card.save_on_boot_partition("wiring.toml", ON_FBDEV)
    virt.power_on()
    virt.reach("attract")
    play_a_paid_game(virt)
    before = virt.books(), virt.scores()
    stick = save_on_stick(virt, make_stick(folder / "stick.img"), "backup")

    virt.cut_power()
    card.flash()
    virt.power_on()
    restore_in_set_up(virt, stick)
    assert (virt.books(), virt.scores()) == before
    assert "/dev/fb0" in virt.open_files()  # the wiring came with the backup
    play_a_paid_game(virt)
    assert (virt.books()["cents"], len(virt.every_score())) == (2 * COIN_CENTS, 2)


def test_a_file_on_the_boot_partition_sets_a_pin_and_clears_a_forgotten_one(virt, card):
    def pin_after_a_start_with(digits):
        virt.cut_power()
        card.save_on_boot_partition("Reset-PIN.txt", digits)
        virt.power_on()
        virt.reach("attract")
        return virt.run("cabinet settings get service.pin")

    without = virt.run("cabinet settings get service.pin")
    assert PIN_IS_SET not in without
    assert PIN_IS_SET in pin_after_a_start_with(b"4711\r\n")
    assert pin_after_a_start_with(b"") == without


def test_touches_land_where_the_finger_is(virt, data_in_use):
    touch_forward_and_back(virt, (320, 240), data_in_use)
