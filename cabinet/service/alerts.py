"""The alerts as the running cabinet sees them, with what only it can observe: switches, acceptor and games."""

from cabinet.alerts import Alert, Observations, list_alerts
from cabinet.scenes.context import SceneContext
from cabinet.service.diagnostics import Diagnostics
from cabinet.service.page import Menu
from hardware.ports import CONTROLS, NS_PER_SECOND

STUCK_NS = 15 * NS_PER_SECOND
WORKING_NS = 3600 * NS_PER_SECOND  # a switch that has closed within this time is known to work


def find_alerts(menu: Menu) -> list[Alert]:
    return list_alerts(menu.store, menu.screen.texts, observe(menu.context, menu.diagnostics))


def observe(context: SceneContext, diagnostics: Diagnostics) -> Observations:
    game_faults = context.game_faults
    return Observations(
        diagnostics.wiring,
        context.wiring_fault,
        diagnostics.health,
        acceptor_faults=diagnostics.acceptor_faults,
        stuck_controls=[control for control in CONTROLS if diagnostics.held_ns(control) >= STUCK_NS],
        working_controls=[control for control in CONTROLS if diagnostics.closed_within(control, WORKING_NS)],
        crashed_games=game_faults.faulted,
        switched_off_games=game_faults.switched_off,
        sound_fault=diagnostics.sound.fault,
        language=context.screen.texts.language,
    )
