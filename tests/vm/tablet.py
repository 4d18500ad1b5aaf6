"""A USB tablet stands for a touch panel: its events come through the real kernel and SDL."""

from tests.visitor import Visitor

TABLET_RANGE = 32767


def touch(guest, size, x, y):
    place = {"x": x * TABLET_RANGE // size[0], "y": y * TABLET_RANGE // size[1]}
    moves = [{"type": "abs", "data": {"axis": axis, "value": value}} for axis, value in place.items()]
    guest.qmp("input-send-event", events=moves)
    for down in (True, False):
        guest.run("rest 0.4")
        guest.qmp("input-send-event", events=[{"type": "btn", "data": {"button": "left", "down": down}}])


def touch_forward_and_back(guest, size, twin_data):
    """Touch the title, then the next screen's back button, whose place a simulated twin of the cabinet gives."""
    with Visitor(twin_data, size=size) as twin:
        twin.tap("start")
        twin.wait(60)
        second_scene, (x, y, width, height) = twin.scene, twin.look()["targets"]["back"]
    guest.reach("attract")
    guest.qmp("device_add", driver="usb-tablet", id="tablet")
    guest.wait("the tablet", lambda: "Tablet" in guest.run("cat /proc/bus/input/devices"), every=1)
    guest.press_until(second_scene, lambda: touch(guest, size, size[0] // 2, size[1] // 2))
    guest.run("rest 2")  # for the scene to open
    touch(guest, size, x + width // 2, y + height // 2)
    guest.run("rest 2")  # far less than the scene would wait by itself
    assert guest.scene == "attract"
    guest.qmp("device_del", id="tablet")
