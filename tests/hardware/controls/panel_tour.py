"""The menu's pages for the second player's controls and for the touch panel."""

from pygame import Rect

from hardware.control_bits import SECOND_SIDE_CONTROLS, SIDE_CONTROLS
from tests.service.at_the_menu import Operator


def tour(visitor, folder):
    operator = Operator(visitor).enter("settings").point("panel")
    operator.sees()
    operator.tap("a")
    for row in ("panel.sticks", "panel.cocktail", "touch.axes"):
        operator.point(row).sees()
    for _ in range(8):
        operator.tap("right")
        operator.sees()
    yield "panel"
    operator.enter("controls", "wizard").tap(*SIDE_CONTROLS[:7], "b", "b")
    yield "second-player"
    operator.tap(*SECOND_SIDE_CONTROLS, *SIDE_CONTROLS[:7])
    yield "check-both"
    operator.tap("service")
    operator.enter("tests", "switches").tap("a", "left2", "start2")
    yield "switches-of-two"
    operator.hold("b", 125)
    operator.enter("controls").point("touch_setup").sees()
    operator.tap("a")
    marks = [visitor.rig.display.to_panel(Rect(mark, (1, 1))).center for mark in operator.menu.pages[-1].marks()]
    for name, touched in (("missed", [marks[0]] * 3), ("marks", marks[:1]), ("touch-done", marks[1:])):
        for point in touched:
            visitor.tap_at(*point)
        yield name
    operator.tap("service")
