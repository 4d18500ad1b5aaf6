"""Case 5: a dead card is replaced by flash, restore, play. The restored cabinet then serves for some smaller checks."""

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


def test_a_file_on_the_boot_partition_clears_a_forgotten_pin(virt, card):
    def pin():
        return virt.run("cabinet settings get service.pin")

    without = pin()
    virt.run("cabinet settings set service.pin 4711")
    assert pin() != without
    virt.cut_power()
    card.save_on_boot_partition("Reset-PIN.txt", b"")
    virt.power_on()
    virt.reach("attract")
    assert pin() == without


def test_touches_land_where_the_finger_is(virt, data_in_use):
    touch_forward_and_back(virt, (320, 240), data_in_use)
