"""A touch on the GPU's driver. Case 5 has the same on the plain framebuffer."""

from tests.vm.tablet import touch_forward_and_back


def test_touches_land_where_the_finger_is(virt, card, data_in_use):
    card.fill_data_partition(data_in_use)
    virt.power_on()
    virt.reach("attract")
    assert "/dev/dri/card0" in virt.open_files()
    touch_forward_and_back(virt, (320, 240), data_in_use)
