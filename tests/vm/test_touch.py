from tests.vm.tablet import touch_forward_and_back


def test_touches_land_where_the_finger_is(bartop, tmp_path):
    bartop.set_up(paid=False)
    touch_forward_and_back(bartop, (640, 480), tmp_path)
