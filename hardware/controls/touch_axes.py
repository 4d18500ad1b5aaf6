"""The eight ways in which a touch panel can lie on its screen: its axes swapped or not, and each mirrored or not."""

Share = tuple[float, float]  # of the width and the height, each from 0 to 1

TOUCH_AXES = ("normal", "flip_x", "flip_y", "flip_xy", "swap", "swap_flip_x", "swap_flip_y", "swap_flip_xy")


def corrected(reported: Share, axes: str) -> Share:
    """Return where on the screen a touch is, given where the touch panel reports it."""
    return _mirrored(_swapped(reported, axes), axes)


def as_reported(place: Share, axes: str) -> Share:
    """Return where a touch panel reports a place on the screen. It is the reverse of `corrected`."""
    return _swapped(_mirrored(place, axes), axes)


def _swapped(share: Share, axes: str) -> Share:
    return (share[1], share[0]) if axes.startswith("swap") else share


def _mirrored(share: Share, axes: str) -> Share:
    flipped = axes.partition("flip_")[2]
    return 1 - share[0] if "x" in flipped else share[0], 1 - share[1] if "y" in flipped else share[1]
