"""The cabinet, one tick at a time: read the controls, take the coins, step the scene, and set lamps and sound.

It owns what no scene may miss: coins, the service and shutdown buttons, and a game that raises.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

from cabinet.app.adjustments import Adjustments
from cabinet.app.cashier import Cashier
from cabinet.app.frame_meter import FrameMeter
from cabinet.app.housekeeping import Housekeeping
from cabinet.app.notices import Notices
from cabinet.games.contract import BUTTONS, STICK, TICKS_PER_SECOND, Inputs
from cabinet.later import later
from cabinet.replay.match import GameFault
from cabinet.scenes.attract import Attract
from cabinet.scenes.context import SceneContext, Seeds
from cabinet.scenes.scene import Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.service.diagnostics import Diagnostics
from cabinet.shown_log import ShownLog
from cabinet.store.ledger import Reason
from cabinet.store.store import Store
from cabinet.texts import Texts
from cabinet.ui.iris import OPENING_TICKS, draw_through_iris
from cabinet.ui.screen import Screen
from hardware.errors import HardwareError
from hardware.ports import BIT, NS_PER_SECOND, Picture, PowerAction, Reading
from hardware.rig import Rig
from hardware.wiring.model import Wiring

WIRING_RETRY_TICKS = 60 * TICKS_PER_SECOND
SHUTDOWN_HOLD_NS = NS_PER_SECOND
_BEFORE_A_GAME = (SceneId.ATTRACT, SceneId.SELECT, SceneId.INTRO)
_PLAYERS = STICK | BUTTONS
_SCENES: dict[SceneId, Callable[..., Scene]] = {
    SceneId.ATTRACT: Attract,
    SceneId.SELECT: later("cabinet.scenes.select", "Select"),
    SceneId.INTRO: later("cabinet.scenes.intro", "Intro"),
    SceneId.PLAY: later("cabinet.scenes.play", "Play"),
    SceneId.THANKS: later("cabinet.scenes.thanks", "Thanks"),
    SceneId.NAME: later("cabinet.scenes.name_entry", "NameEntry"),
    SceneId.LEADERBOARD: later("cabinet.scenes.leaderboard", "Leaderboard"),
    SceneId.SERVICE: later("cabinet.service.scene", "ServiceScene"),
    SceneId.OUT_OF_ORDER: later("cabinet.scenes.out_of_order", "OutOfOrder"),
}


class Environment(NamedTuple):
    """All that differs between a real cabinet and a simulated one, besides its hardware."""

    clock: Callable[[], int]
    wall_clock: Callable[[], float]
    seeds: Seeds
    journal: ShownLog


class Supervisor:
    def __init__(
        self, rig: Rig, wiring: Wiring, store: Store, environment: Environment, wiring_fault: str | None = None
    ) -> None:
        self.over = False  # the window was closed, or it is time for a fresh start
        self.ever_shown = False
        self.screen = Screen(rig.display.canvas, Texts(store.settings.text("language")))
        self.context = SceneContext(store, self.screen, rig.speaker, environment.seeds, environment.journal)
        self.context.wiring_fault = wiring_fault
        self._rig, self._store, self._environment = rig, store, environment
        self._diagnostics = Diagnostics(rig, wiring, environment.clock, environment.wall_clock)
        self._adjustments = Adjustments(store, rig, self.screen, environment.journal.say)
        self._cashier = Cashier(rig.acceptor, rig.outputs, store, self._banked)
        self._housekeeping = Housekeeping(self.context)
        self._notices = Notices(self.context)
        self._meter = FrameMeter()
        self._scenes = dict(_SCENES)
        self._scenes[SceneId.SERVICE] = partial(_SCENES[SceneId.SERVICE], diagnostics=self._diagnostics)
        self._display_fault: str | None = None
        self._coin_came = self._service_wanted = self._shutdown_armed = self._black = False
        self._work_began_ns: int | None = None
        self._adjustments.step(mid_game=False)
        if store.ledger.refunded_at_start:
            environment.journal.report(f"refunded a game cut short by: {Reason.POWER_CUT}")
        self.showing = SceneId.ATTRACT
        self._enter(SceneId.ATTRACT)

    def tick(self) -> None:
        self._work_began_ns = self._work_began_ns or time.perf_counter_ns()
        now_ns, rig = self._environment.clock(), self._rig
        self.screen.tick += 1
        mid_game = self.showing in (SceneId.PLAY, SceneId.THANKS)
        self._housekeeping.step(mid_game)
        reading = rig.controls.read(now_ns)
        self.over = self.over or reading.leave or self._wiring_is_worth_another_try()
        self._diagnostics.note(reading, now_ns)
        self._cashier.collect(now_ns, testing=self.scene.tests_coins)
        self._store.pump()
        self._adjustments.step(mid_game)
        self._mind_shutdown_button(reading)
        try:
            self._step_scene(reading)
        except GameFault as fault:
            self._recover(fault)
        in_business = self.ever_shown and rig.display.fault is None and self.showing is not SceneId.OUT_OF_ORDER
        self._cashier.update_lockout(in_business, testing=self.scene.tests_coins)
        blank = self._is_blank()
        rig.speaker.loop(None if blank or self.context.muted else self.scene.loop)
        rig.outputs.light(BIT["start"] if blank else self.scene.lamps)
        rig.outputs.step(now_ns)
        rig.host.feed_watchdog(now_ns)

    def frame(self, skipped_ticks: int = 0) -> None:
        display = self._rig.display
        blank = self._is_blank()
        if not (blank and self._black):
            self._draw(blank)
            if self._work_began_ns:  # presenting is left out: most of it is waiting for the monitor
                self._meter.note(time.perf_counter_ns() - self._work_began_ns, skipped_ticks)
            display.present(self.pictures())
        elif self.screen.tick % TICKS_PER_SECOND <= skipped_ticks:
            display.present()  # once a second, which is how a monitor that was unplugged gets noticed
        if display.fault != self._display_fault:
            self._display_fault = display.fault
            self._environment.journal.report(display.fault or "the picture is up")
        self._black, self._work_began_ns = blank and display.fault is None, None
        if display.fault is None:
            self._environment.journal.frame_shown()
            self._rig.host.announce_ready()
            self.ever_shown = True

    def pictures(self) -> list[Picture]:
        return [Picture(*picture) for picture in self.screen.pictures]

    def status(self) -> dict[str, Any]:
        """The line that `cabinet simulate` prints."""
        status = {"tick": self.screen.tick, "scene": self.showing.value, "cursor": self.scene.cursor}
        status |= {"credits": self._store.ledger.credits, "game": None, "score": None, "state": None}
        try:
            playing = self.scene.match.status() if self.scene.match else {}
        except GameFault as fault:
            self._recover(fault)
            return self.status()
        return status | playing | ({} if self.showing is SceneId.PLAY else {"cursor": self.scene.cursor})

    def close(self) -> None:
        """Lock coins out, bank any that were still falling, and finish every write."""
        with ExitStack() as afterwards:  # last first, and whatever the hardware raises
            afterwards.callback(self._store.close)
            afterwards.callback(self._rig.close)
            self._cashier.close(self.scene.tests_coins, lambda: self._rig.host.feed_watchdog(self._environment.clock()))

    def _step_scene(self, reading: Reading) -> None:
        self._service_wanted |= bool(reading.pressed & BIT["service"]) and self.showing is not SceneId.SERVICE
        touched, self._coin_came = bool(reading.pressed) or self._coin_came, False
        touched |= reading.any_pressed and self._is_blank()
        if self._service_wanted and not self.scene.busy:
            self._service_wanted = False
            self._refund(Reason.SERVICE)
            self._enter(SceneId.SERVICE)
        elif self.showing in _BEFORE_A_GAME and not self.scene.busy and self.context.out_of_order_reason():
            self._enter(SceneId.OUT_OF_ORDER)
        elif touched or not self._is_blank():
            if go := self.scene.tick(self._inputs(reading), touched):
                self._enter(go)
            elif not touched and self._has_little_to_draw():
                self._housekeeping.warm_up()

    def _has_little_to_draw(self) -> bool:
        still = self.showing in (SceneId.ATTRACT, SceneId.INTRO) and not self.scene.match
        return still and self.scene.age_ticks >= OPENING_TICKS

    def _inputs(self, reading: Reading) -> Inputs:
        if self._rig.display.fault and self.showing in _BEFORE_A_GAME:
            return Inputs()  # no credit is spent on a game that cannot be seen
        return Inputs(reading.held & _PLAYERS, reading.pressed & _PLAYERS)

    def _enter(self, go: SceneId) -> None:
        if go in _BEFORE_A_GAME and self.context.out_of_order_reason():
            go = SceneId.OUT_OF_ORDER
        self._diagnostics.test_coins.clear()
        self.context.muted = False
        if self.showing is SceneId.SERVICE:
            self._housekeeping.menu_closed()
        self.showing = go
        self.scene = self._scenes[go](self.context)
        game = self.scene.match.game.id if self.scene.match else "-"
        self._environment.journal.about_to_show(f"scene={go} game={game}")

    def _banked(self, cents: int, test: bool) -> None:
        self._rig.speaker.play(Sound.COIN)
        self._coin_came = True
        if test:
            self._diagnostics.test_coins.append(cents)
            return
        self._notices.show_coin()
        total, credits = self._store.books.lifetime.cents, self._store.ledger.credits
        self._environment.journal.about_to_show(f"coin cents={cents} lifetime_cents={total} credits={credits}")

    def _refund(self, reason: Reason) -> None:
        ledger, refunded = self._store.ledger, partial(self._refunded, reason)
        self.context.session.cut_short(lambda play: ledger.refund(play, reason, refunded))

    def _refunded(self, reason: Reason, given_back: bool) -> None:
        if given_back:
            self._environment.journal.report(f"refunded a game cut short by: {reason}")
        if reason is Reason.CRASH:
            self._notices.apologise(given_back)

    def _recover(self, fault: GameFault) -> None:
        self._environment.journal.say(str(fault))
        self._store.keep_crash_report(fault.report.to_bytes())
        self.context.game_faults.note_fault(
            fault.report.game.id, in_a_demo=self.showing in (SceneId.ATTRACT, SceneId.SELECT)
        )
        self._refund(Reason.CRASH)
        self._enter(SceneId.ATTRACT)

    def _mind_shutdown_button(self, reading: Reading) -> None:
        """It must be pressed and held: neither a knock nor a switch stuck since boot switches the cabinet off."""
        self._shutdown_armed |= bool(reading.pressed & BIT["shutdown"])
        if self._shutdown_armed and self._diagnostics.held_ns("shutdown") >= SHUTDOWN_HOLD_NS:
            self._shutdown_armed = False
            self._store.run(self._shut_down)

    def _shut_down(self) -> None:
        try:
            self._rig.host.power(PowerAction.SHUT_DOWN)
        except HardwareError as refusal:
            self._environment.journal.say(str(refusal))

    def _wiring_is_worth_another_try(self) -> bool:
        """systemd starts us again, which finds a file that has been mended or a chip that came late."""
        shown = self.showing is SceneId.OUT_OF_ORDER and self.scene.age_ticks >= WIRING_RETRY_TICKS
        return shown and self.context.wiring_fault is not None

    def _is_blank(self) -> bool:
        minutes = self._store.settings.number("blank_minutes")
        return self.showing is SceneId.ATTRACT and 0 < minutes * 60 * TICKS_PER_SECOND <= self.scene.idle_ticks

    def _draw(self, blank: bool) -> None:
        screen = self.screen
        screen.canvas = self._rig.display.canvas
        screen.pictures.clear()
        screen.prompt = screen.best = None
        if blank:
            screen.fill((0, 0, 0))
            return
        try:
            if self.showing in (SceneId.ATTRACT, SceneId.SERVICE):  # attract opens each of its pages itself
                self.scene.draw()
            else:
                draw_through_iris(screen, self.scene.age_ticks, self.scene.draw)
        except GameFault as fault:
            screen.canvas.set_clip(None)
            self._recover(fault)
            self._draw(blank)
            return
        if not self.scene.tests_coins:
            self._notices.draw(in_attract=self.showing is SceneId.ATTRACT)
        if self._store.settings["overlay"] and self.showing is not SceneId.SERVICE:
            self._meter.draw(screen)
