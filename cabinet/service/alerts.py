"""The alerts as the running cabinet sees them, with what only it can observe: switches, acceptor and games."""

from cabinet.alerts import Alert, Observations, list_alerts
from cabinet.loop import SECOND_NS
from cabinet.service.page import Desk
from hardware.ports import CONTROLS

STUCK_NS = 15 * SECOND_NS
WORKING_NS = 3600 * SECOND_NS  # a switch that has closed within this time is known to work


def find_alerts(desk: Desk) -> list[Alert]:
    backstage, breakdowns = desk.backstage, desk.stage.breakdowns
    seen = Observations(
        backstage.wiring,
        desk.stage.wiring_fault,
        backstage.health,
        acceptor_faults=backstage.rig.acceptor.faults,
        stuck_controls=[control for control in CONTROLS if backstage.held_ns(control) >= STUCK_NS],
        working_controls=[control for control in CONTROLS if backstage.closed_within(control, WORKING_NS)],
        crashed_games=breakdowns.faulted,
        switched_off_games=breakdowns.switched_off,
        sound_fault=backstage.rig.speaker.status.fault,
    )
    return list_alerts(desk.store, desk.screen.texts, seen)
