"""The first-boot set-up, the time zone's picker, and choosing the wiring."""

from cabinet.app.wiring_watch import NOT_IN_USE_ALERT
from cabinet.service.first_boot.trial import TRIAL_TICKS
from cabinet.service.pages.time_zone import REGIONS
from cabinet.wiring_file import WiringFile
from hardware.wiring.model import AcceptorKind
from tests.setup.new_owner import PLAYERS, NewOwner


def tour(cabinet, folder):
    yield from _set_up(cabinet, NewOwner(cabinet))
    yield from _wiring(cabinet, NewOwner(cabinet), folder)
    cabinet.store.alerts.add(NOT_IN_USE_ALERT)
    cabinet.store.ledger.insert(50)
    cabinet.switched_on_at += 31 * 86400
    cabinet.wait(130)
    operator = NewOwner(cabinet).enter("status")
    for alert in (NOT_IN_USE_ALERT, "alert.backup_due"):
        operator.point(alert)
        yield alert
    operator.tap("a")
    yield "backup-offer"
    operator.tap("service")
    cabinet.set(free_play=True).store.milestones.set_setup_step("skipped")
    operator.hold_the_chord()
    yield "owner-only"


def _set_up(cabinet, owner):
    cabinet.store.milestones.set_setup_step("skipped")
    owner.hold_the_chord()
    yield "welcome"
    owner.tap("b")
    yield "skip"
    owner.tap("b", "up")
    yield "controls"
    owner.tap(*PLAYERS)
    yield "coin"
    owner.tap("b")
    yield "service"
    owner.tap("b", "b", *PLAYERS, "a")
    yield "language"
    owner.tap("a")
    for row in (REGIONS[4], "UTC", "Europe"):
        owner.point(row)
        yield row
    owner.tap("a")
    yield "cities"
    owner.tap("a")
    yield "clock"
    owner.choose("setup_next")
    for row in ("setup_restore", "skip_setup", "setup_new"):
        owner.point(row)
        yield row
    owner.choose("setup_new").point("setup_next")
    yield "sound"
    owner.tap("a")
    yield "pin"
    cabinet.store.wait_for(cabinet.store.pin.set, "1234")
    owner.choose("setup_next").nudge("free_play").point("setup_finish")
    yield "prices"
    owner.tap("a")
    yield "ready"
    for way in ("corner", "service"):
        owner.menu.pages[-1].words = owner.menu.text(f"say.menu_by_{way}")
        yield f"ready-{way}"
    owner.tap("a")
    owner.hold_the_chord()
    owner.key_in("1234").choose("settings", "pin", "clear_pin")
    yield "pin-needed"
    cabinet.store.wait_for(cabinet.store.pin.set, "")
    cabinet.set(time_zone="")
    owner.enter("settings", "venue").point("time_zone")
    yield "zone-setting"
    owner.tap("a")
    yield "regions"


def _wiring(cabinet, owner, folder):
    cabinet.store.wait_for(cabinet.store.settings.set_remap, {"service": "button 9"})
    owner.enter("controls", "forget_remap")
    yield "service-needed"
    owner.enter("controls").point("wiring")
    yield "wiring-row"
    owner.tap("a")
    yield "read-only"
    file = owner.menu.diagnostics.wiring_file = WiringFile(folder, None)
    owner.tap("b", "a", "a")
    for _ in range(6):
        yield f"profile-{owner.cursor}"
        owner.tap("down")
    owner.tap("b")
    owner.choose("acceptor")
    for kind in AcceptorKind:
        owner.point(kind.value)
        yield f"acceptor-{kind}"
    owner.choose("serial")
    yield "unit"
    owner.tap("b")
    owner.choose("pulse")
    yield "pulse"
    file.path.write_text("[coins")
    owner.tap("a")
    yield "unfit"
    file.path.unlink()
    owner.tap("b")
    owner.choose("none")
    yield "change"
    owner.agree()
    yield "restarts"
    file.on_trial = True
    for pin in ("1234", ""):
        cabinet.store.wait_for(cabinet.store.pin.set, pin)
        cabinet.supervisor._enter("setup")
        yield f"trial-{pin}"
    owner.tap("service")
    yield "keep"
    cabinet.supervisor.screen.tick += TRIAL_TICKS
    cabinet.wait(3)
    yield "goes-back"
    owner.tap("a")
