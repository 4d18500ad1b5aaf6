"""The sound output's page, the screen's shape, and the alerts about sound and power."""

from cabinet.app.voltage_alert import UNDER_VOLTAGE
from hardware.ports import SoundStatus
from tests.service.at_the_menu import Operator
from tests.service.test_machine_pages import CARDS


def tour(cabinet, _folder):
    operator, speaker = Operator(cabinet), cabinet.rig.speaker
    speaker.status = SoundStatus(cards=CARDS, in_use=CARDS[0])
    operator.enter("settings", "sound").point("sound.output")
    yield "sound-settings"
    operator.tap("a")
    yield "outputs"
    operator.tap("a")
    yield "output-test"
    operator.menu.remark = None
    cabinet.set(sound__output="Speakers")
    speaker.status = speaker.status._replace(fault="elsewhere")
    operator.point("output.Speakers")
    yield "output-missing"
    operator.tap("a")
    yield "output-failed"
    cabinet.store.alerts.add(UNDER_VOLTAGE)
    for fault in ("elsewhere", "silent"):
        speaker.status = speaker.status._replace(fault=fault)
        operator.enter("status").point(f"alert.sound_{fault}")
        yield f"sound-{fault}"
    operator.point(UNDER_VOLTAGE)
    yield "under-voltage"
    operator.enter("settings", "screen").point("screen.shape")
    yield "shape"
    operator.tap("left")
    yield "shape-square"
