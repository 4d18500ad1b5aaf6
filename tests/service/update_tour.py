"""Updating from a stick, with every refusal; the notice after a fall-back; the support file."""

import pytest

from cabinet.app.update_watch import FELL_BACK
from cabinet.service.pages.update import Installation
from tests.service.at_the_menu import Operator
from tests.service.sd_card_system import REFUSED_BUNDLES, bundle, stand_in_for_the_card


def tour(cabinet, folder):
    operator, stick = Operator(cabinet), folder / "update stick"
    stick.mkdir()
    cabinet.store.alerts.add(FELL_BACK)
    cabinet.wait(30)
    yield "fell-back"
    operator.enter("status").point(FELL_BACK)
    yield "fell-back-alert"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CABINET_STICK", str(stick))
        operator.enter("system").point("update")
        yield "system"
        operator.tap("a")
        yield "not-the-image"
        stand_in_for_the_card(folder, patch)
        operator.tap("b", "a")
        yield "no-update"
        for fault, content in {**REFUSED_BUNDLES, "good": bundle()}.items():
            (stick / "new.raucb").write_text(content)
            operator.tap("b", "a")
            if operator.cursor == "no":
                yield "versions"
                operator.agree()
            yield fault
        operator.menu.open(Installation(operator.menu, cabinet.rig.host, "new.raucb"))
        yield "installing"
        operator.menu.close(operator.menu.pages[-1])
        (stick / "older.raucb").write_text(bundle())
        operator.tap("b", "a")
        yield "several"
        operator.enter("stick").point("support")
        yield "support"
        patch.setattr("sys.executable", "python")  # not on the stand-in's PATH, which spares six runs of the doctor
        operator.tap("a")
        yield "support-saved"
        cabinet.supervisor.context.wiring_fault = "/var/lib/cabinet/wiring.toml: pins.lefft is not a key"
        operator.tap("service")
        yield "bad-wiring"
