"""What an operator sees too seldom for a tour to meet: every value, refusal and alert, put through the real pages."""

import os
from unittest.mock import patch

from cabinet.games.catalogue import LeftOut
from cabinet.photos.report import ImportReport, Skipped, SkipReason
from cabinet.service.pages.importing import ImportResultPage
from cabinet.service.widgets.dialogs import tell
from cabinet.service.widgets.usb_drive_job import UsbDriveJob
from cabinet.service.widgets.waiting import wait
from cabinet.store.alerts import StoredAlert
from cabinet.store.books import AuditLine
from cabinet.texts import Refusal, catalogue
from hardware.coins.source import Fault
from hardware.ports import MeasuredPulse, PulseVerdict
from hardware.wiring.model import AcceptorKind, OutputPin
from tests.service.at_the_menu import Operator, record_play
from tests.service.stick_pages import WEDDING
from tests.service.tour_steps import each_row

# As long as they come.
FIELDS = {
    "place": "cabinet-backup-2026-06-01-01.zip",
    "folder": f"/media/cabinet-stick/{WEDDING}",
    "cause": "No space left on device",
    "name": WEDDING,
    "names": f"builtin, {WEDDING}",
    "when": "2026-06-01 12:00",
    "setting": "matching.enabled",
    "least": 4,
    "most": 20_000,
    "n": 100,
    "cents": 1_234_550,
    "amount": "€12345.50",
}
ON_THE_HELP_LINE = ("store.event_", "store.no_such_event", "store.no_such_deck", "store.newer")


def tour(visitor, folder):
    operator = Operator(visitor)
    with patch.dict(os.environ, CABINET_STICK=str(folder)):
        for part in (_values, _alerts, _coins, _audit, _refusals, _slow_things, _imports, _deeds, _event):
            yield from part(operator)


def _keys(*beginnings):
    return [key for key in catalogue("en") if key.startswith(beginnings)]


def _values(operator):
    cabinet, settings = operator.cabinet, operator.store.settings
    for group in settings.groups:
        operator.enter("settings", group.id)
        for option in group.options:
            if option.choices and option.key not in ("rotation", "language"):  # those two would end the comparison
                operator.point(option.key)
                for _ in option.choices:
                    operator.tap("right")
                    operator.sees()
    operator.enter("settings", "clock")
    for _ in range(4):
        operator.tap("right")
        operator.sees()
    with patch.object(cabinet.rig.host, "set_clock"):
        operator.tap("a")
    yield "clock-set"
    operator.choose("pin", "set_pin")
    yield "new-pin"
    with patch.object(type(settings), "is_quiet_hour", True):
        operator.enter("tests", "sounds").tap("down")
        yield "sounds-quiet"
    with patch("cabinet.service.pages.remap.can_assign", lambda name, control: False):
        operator.enter("controls", "wizard").tap("up")
        yield "remap-unfit"
    operator.tap("service")


def _alerts(operator):
    cabinet = operator.cabinet
    stored = [StoredAlert(key, FIELDS) for key in _keys("alert.store.")]
    with (
        patch.object(type(operator.store.alerts), "__iter__", lambda _: iter(stored)),
        patch.object(cabinet.catalogue, "left_out", [LeftOut("matching_faces.txt", "a cause")]),
        patch.object(type(cabinet.rig.acceptor), "faults", list(Fault)),
        patch.object(operator.store.books, "plays_since_used", lambda control: 1000),
        patch.object(operator.menu.diagnostics, "closed_within", lambda control, span_ns: False),
    ):
        operator.enter("status")
        yield "every-alert"
        each_row(operator)
        operator.choose("alert.coin.port_unusable")
        yield "coin-alert"


def _coins(operator):
    diagnostics, acceptor = operator.menu.diagnostics, operator.cabinet.rig.acceptor
    wiring = diagnostics.wiring
    for kind in AcceptorKind:
        with patch.object(diagnostics, "wiring", wiring._replace(coins=wiring.coins._replace(acceptor=kind))):
            operator.enter("tests", "coins").sees()
    with patch.object(type(acceptor), "recent_pulses", [MeasuredPulse(5_000_000, verdict) for verdict in PulseVerdict]):
        operator.enter("tests", "coins")
        each_row(operator)
        yield "pulses"
    metered = wiring._replace(outputs=wiring.outputs._replace(meter=OutputPin(26)))
    with patch.object(diagnostics, "wiring", metered):
        operator.enter("tests", "lamps", "meter")
        yield "meter"


def _audit(operator):
    now = int(operator.cabinet.wall_clock())
    kinds, reasons = ([key.rpartition(".")[2] for key in _keys(table)] for table in ("audit.kind.", "audit.reason."))
    lines = [AuditLine(now, "refund", reason, "matching", 10_000, 18) for reason in reasons]
    lines += [AuditLine(now, kind, "", "", 0, 0) for kind in kinds]
    with patch.object(operator.store.books, "audit", lambda done, failed: done(lines)):
        operator.enter("books", "audit")
    yield "every-audit-line"
    each_row(operator)


def _refusals(operator):
    menu = operator.enter().menu
    about_the_stick = [f"service.say.stick_{fault}" for fault in ("full", "read_only", "lost")]
    for key in (*_keys("store.", "decks.refused.", "stick.", "job.", "photos.no_game"), *about_the_stick):
        if key == "store.csv_separator":
            continue
        refusal = Refusal(key, **FIELDS)
        UsbDriveJob(menu, "import", lambda top, done, failed, refusal=refusal: failed(refusal), print).start()
        operator.cabinet.wait(4)
        operator.sees()
        if key in ("store.backup_newer", "decks.refused.pulled"):
            yield key
        operator.tap("b")
        if key.startswith(ON_THE_HELP_LINE):
            menu.refuse(refusal)
            operator.sees()
    tell(menu, "wipe_event", "wiped_but", decks=WEDDING)
    yield "wiped-but"


def _slow_things(operator):
    for working in (False, True):
        menu = operator.enter().menu
        wait(menu, "wipe_event", lambda done, failed: None, print, working=working)
        operator.cabinet.wait(20)
        yield "working" if working else "waiting"
        menu.close(menu.pages[-1])
    jobs = []
    for writes in (False, True):
        errand = UsbDriveJob(menu, "backup", lambda top, done, failed: jobs.append((str, done)), print, writes=writes)
        with patch.object(menu.jobs, "submit", lambda *job: jobs.append(job)):
            errand.start()
            for _ in ("mounted", "worked"):
                job, done, *_ = jobs.pop()
                done(job())
                operator.sees()
        menu.close(errand)


def _imports(operator):
    menu = operator.enter().menu
    skipped = tuple(Skipped(f"IMG_{number:04}.jpg", reason) for number, reason in enumerate(SkipReason))
    menu.open(
        ImportResultPage(menu, WEDDING, WEDDING, ImportReport(2, False, False, skipped), False, lambda page: [], "4x4")
    )
    operator.cabinet.wait(6)
    yield "imported-badly"
    each_row(operator)
    operator.choose("skipped")
    yield "every-reason"
    each_row(operator)


def _deeds(operator):
    record_play(operator.cabinet, "maze", 500, "OWL")
    operator.enter("scores").tap("a")
    for _ in range(3):
        operator.tap("right")
        operator.sees()
    for row in ("reset_scores", "reset_credits"):
        operator.enter("system", row).agree().sees()
    # Done for real, it would bring English back before it is reported.
    with patch.object(operator.store.settings, "reset", lambda done, failed: done(None)):
        operator.enter("system", "reset_settings").agree().sees()
    with patch.object(operator.cabinet.rig.host, "power"):
        operator.enter("system", "restart").agree()
    yield "restarting"
    operator.enter("decks", "deck.builtin", "use_in_bar").sees()


def _event(operator):
    operator.enter("events", "new_event").key("ok")
    operator.choose("start_event").tap("b")
    record_play(operator.cabinet, "maze", 500, "ĽUBICA")
    operator.enter("events")
    yield "event-running"
    operator.enter("scores")
    yield "event-scores"
    operator.enter("decks", "deck.builtin", "use_in_event").sees()
    operator.enter("system", "reset_event_scores").agree().sees()
    operator.enter("events").tap("a")
    operator.choose("end_event").agree()
    yield "event-ended"
