"""A USB tablet stands for a touch panel: its events come through the real kernel and SDL."""

from tests.visitor import Visitor

WIDTH, HEIGHT = 640, 480
TABLET_RANGE = 32767


def touch(bartop, x, y):
    place = {"x": x * TABLET_RANGE // WIDTH, "y": y * TABLET_RANGE // HEIGHT}
    moves = [{"type": "abs", "data": {"axis": axis, "value": value}} for axis, value in place.items()]
    bartop.qmp("input-send-event", events=moves)
    for down in (True, False):
        bartop.run("rest 0.4")
        bartop.qmp("input-send-event", events=[{"type": "btn", "data": {"button": "left", "down": down}}])


def middle_of(target):
    x, y, width, height = target
    return x + width // 2, y + height // 2


def test_touches_land_where_the_finger_is(bartop, tmp_path):
    with Visitor(tmp_path, size=(WIDTH, HEIGHT)) as twin:
        twin.tap("start")
        twin.wait(60)
        back = middle_of(twin.look()["targets"]["back"])
    bartop.qmp("device_add", driver="usb-tablet", id="tablet")
    bartop.wait("the tablet", lambda: "Tablet" in bartop.run("cat /proc/bus/input/devices"), every=1)
    bartop.set_up(paid=False)
    bartop.reach("attract")
    bartop.press_until("select", lambda: touch(bartop, WIDTH // 2, HEIGHT // 2))
    bartop.run("rest 2")  # for the scene to open
    touch(bartop, *back)
    bartop.wait("the back button's effect", lambda: bartop.scene != "select", seconds=10)
    assert bartop.scene == "attract"
    bartop.qmp("device_del", id="tablet")
