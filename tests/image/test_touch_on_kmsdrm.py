"""A touch on the GPU's driver. Case 5 has the same on the plain framebuffer."""

from tests.vm.tablet import touch_forward_and_back


def test_touches_land_where_the_finger_is(virt, card, data_in_use):
    card.fill_data_partition(data_in_use)
    virt.power_on()
    virt.reach("attract")
    assert "/dev/dri/card0" in virt.open_files()
    corner = virt.see_motion("title").crop((0, 0, 12, 14))
    assert sum(count for count, colour in corner.getcolors() if min(colour) > 240) < 10, "a mouse's pointer shows"
    touch_forward_and_back(virt, (320, 240), data_in_use)
