import weakref

from pygame import Surface

from hardware.display.picture_cache import PictureCache, smooth_copy


def test_a_copy_is_kept_for_as_long_as_its_picture_and_no_longer():
    copies, photo = PictureCache(), Surface((64, 64), 0, 32)
    copy = weakref.ref(copies.get(photo, (32, 32), smooth_copy))
    copies.begin_frame()
    assert copies.get(photo, (32, 32), smooth_copy) is copy()
    del photo
    copies.begin_frame()
    assert copy() is None
