"""The cabinet, one tick at a time: read the controls, take the coins, step the scene, and set lamps and sound.

The supervisor owns what no scene may miss: coins, the service and shutdown buttons, and a game that raises.
"""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

from cabinet.app.adjustments import Adjustments
from cabinet.app.alert_watch import AlertWatch
from cabinet.app.cashier import Cashier
from cabinet.app.memory import MemoryTrimmer
from cabinet.app.menu_chord import MenuChord, scene_for_operator
from cabinet.app.music import Music
from cabinet.app.pack_watch import PackWatch
from cabinet.app.player_input import PlayerInput
from cabinet.app.presenter import Presenter
from cabinet.app.wiring_watch import WiringWatch
from cabinet.games.catalogue import Catalogue
from cabinet.games.contract import TICKS_PER_SECOND, Inputs
from cabinet.jobs import Jobs, ignore, log_failure
from cabinet.replay.match import GameFault, Match
from cabinet.scenes.attract import Attract
from cabinet.scenes.context import SceneContext, Seeds
from cabinet.scenes.intro import Intro
from cabinet.scenes.leaderboard import Leaderboard
from cabinet.scenes.name_entry import NameEntry
from cabinet.scenes.out_of_order import OutOfOrder
from cabinet.scenes.play import Play
from cabinet.scenes.scene import Scene, SceneId
from cabinet.scenes.select import Select
from cabinet.scenes.sounds import Sound
from cabinet.scenes.thanks import Thanks
from cabinet.service.alerts import observe
from cabinet.service.diagnostics import Diagnostics
from cabinet.service.first_boot.scene import SetupScene
from cabinet.service.scene import ServiceScene
from cabinet.store.ledger import Reason
from cabinet.store.store import Store
from cabinet.texts import Texts
from cabinet.ui import font
from cabinet.ui.screen import Screen
from cabinet.ui.targets import Targets
from cabinet.wiring_file import WiringFile
from hardware.ports import BIT, NS_PER_SECOND, PowerAction, Reading
from hardware.rig import Rig
from hardware.wiring.model import Wiring

logger = logging.getLogger(__name__)

WIRING_RETRY_TICKS = 60 * TICKS_PER_SECOND
SHUTDOWN_HOLD_NS = NS_PER_SECOND
JOBS_CLOSING_SECONDS = 5.0
_PLAYERS_SCENES = (Attract, Select, Intro, Play, Thanks, NameEntry, Leaderboard, OutOfOrder)


class Environment(NamedTuple):
    """All that differs between a real cabinet and a simulated one, besides its hardware."""

    clock: Callable[[], int]
    wall_clock: Callable[[], float]
    seeds: Seeds
    jobs: Jobs
    wiring_file: WiringFile | None = None  # for the menu to change
    first_boot: bool = False  # a cabinet that is not set up opens the set-up


class Supervisor:
    scene: Scene

    def __init__(
        self,
        rig: Rig,
        wiring: Wiring,
        store: Store,
        catalogue: Catalogue,
        environment: Environment,
        wiring_fault: str | None = None,
    ) -> None:
        self.over = False  # the window was closed, or it is time for a fresh start
        self.screen = Screen(rig.display.canvas, Texts(store.settings.text("language")))
        self.context = SceneContext(store, catalogue, environment.jobs, self.screen, rig.speaker, environment.seeds)
        self.context.wiring_fault = wiring_fault
        self.presenter = Presenter(self.context, rig.display, rig.host)
        self._rig, self._store, self._jobs, self._clock = rig, store, environment.jobs, environment.clock
        self._diagnostics = Diagnostics(
            wiring, rig.acceptor, rig.speaker, rig.host, self._clock, environment.wall_clock, environment.wiring_file
        )
        self._packs = PackWatch(self.context, rig.speaker)
        self._adjustments = Adjustments(store, self._jobs, rig, self.screen)
        self._cashier = Cashier(rig.acceptor, rig.outputs, store, self._banked)
        self._music = Music(self.context, rig.speaker)
        self._input = PlayerInput(self.context, rig.controls)
        self._chord = MenuChord(store)
        self._wiring = WiringWatch(store, self._jobs, environment.wiring_file)
        self._alerts = AlertWatch(store, self._jobs, partial(observe, self.context, self._diagnostics))
        self._memory = MemoryTrimmer(self._jobs)
        self._scenes: dict[SceneId, Callable[[SceneContext], Scene]] = {scene.id: scene for scene in _PLAYERS_SCENES}
        self._scenes[SceneId.SERVICE] = partial(ServiceScene, diagnostics=self._diagnostics, rig=rig)
        self._scenes[SceneId.SETUP] = partial(SetupScene, diagnostics=self._diagnostics, rig=rig)
        self._service_wanted: SceneId | None = None
        self._coin_came = self._shutdown_armed = False
        for part in catalogue.left_out:
            logger.warning("%s is left out: %s", part.name, part.cause)
        if store.ledger.refunded_at_start:
            logger.info("refunded a game cut short by: %s", Reason.POWER_CUT)
        self._adjustments.step(mid_game=False)
        self._warm_up()
        on_trial = environment.wiring_file is not None and environment.wiring_file.on_trial
        is_new = environment.first_boot and store.milestones.setup_is_due and not wiring_fault
        self._enter(SceneId.SETUP if on_trial or is_new else SceneId.ATTRACT)

    def tick(self) -> None:
        self.presenter.start_timing()
        now_ns, rig = self._clock(), self._rig
        self.screen.tick += 1
        reading = rig.controls.read(now_ns)
        self.over = self.over or reading.leave or self._wiring_is_worth_another_try()
        self.over |= self._wiring.wants_restart(self.scene)
        self._diagnostics.note(reading, now_ns)
        self._cashier.collect(now_ns, testing=self.scene.tests_coins)
        self._store.pump()
        self._jobs.pump()
        self.context.phones.step()
        if self._packs.step(self.scene):
            self._enter(SceneId.ATTRACT)  # so that no demo has its mazes or cards changed under it
        self._adjustments.step(self.scene.mid_game)
        self._memory.step(self.scene.mid_game)
        self._alerts.step()
        self.context.network.step()
        self._watch_shutdown_button(reading)
        try:
            self._step_scene(reading)
        except GameFault as fault:
            self._recover(fault)
        scene, blank = self.scene, self.presenter.is_blank(self.scene)
        in_business = self.presenter.ever_shown and rig.display.fault is None and scene.takes_coins
        self._cashier.update_lockout(in_business, testing=scene.tests_coins)
        rig.speaker.loop(None if blank or self.context.muted else scene.loop)
        self._music.step(scene, blank)
        rig.outputs.light(self._input.lamps(BIT["start"] if blank else scene.lamps, scene))
        rig.outputs.step(now_ns)
        rig.host.feed_watchdog(now_ns)

    def frame(self, skipped_ticks: int = 0) -> None:
        try:
            self.presenter.show(self.scene, skipped_ticks)
        except GameFault as fault:
            self._recover(fault)
            self.presenter.show(self.scene, skipped_ticks)

    def status(self) -> dict[str, Any]:
        """Return the line that `cabinet simulate` prints."""
        scene = self.scene
        status = {"tick": self.screen.tick, "scene": scene.id.value, "cursor": None}
        status |= {"credits": self._store.ledger.credits, "game": None, "score": None, "state": None}
        status |= {"music": self._music.playing, "claim": scene.claim}
        try:
            return status | (scene.match.status() if scene.match else {}) | {"cursor": scene.cursor}
        except GameFault as fault:
            self._recover(fault)
            return self.status()

    def targets(self) -> Targets:
        """Return what can be touched now. A game that fails to say is ended like any other that raises."""
        try:
            return self.scene.targets()
        except GameFault as fault:
            self._recover(fault)
            return self.scene.targets()

    def close(self) -> None:
        """Lock coins out, bank any that are still paying in, and finish every write."""
        with ExitStack() as afterwards:  # last first, and whatever the hardware raises
            afterwards.callback(self._store.close)
            afterwards.callback(self._jobs.close, JOBS_CLOSING_SECONDS)
            afterwards.callback(self._rig.close)
            self._cashier.close(self.scene.tests_coins, lambda: self._rig.host.feed_watchdog(self._clock()))

    def _warm_up(self) -> None:
        """Fill the caches of the font and of each game that is switched on, so that no frame has to."""
        font.prepare(self.screen.texts)
        for game in self.context.games():
            try:
                Match(game, self.context.usual_options(game), self.screen).warm_up()
            except GameFault as fault:
                self._report(fault, in_a_demo=False)

    def _step_scene(self, reading: Reading) -> None:
        scene, blank = self.scene, self.presenter.is_blank(self.scene)
        inputs = self._input.read(reading, scene)
        service = bool(reading.pressed & BIT["service"])
        if (service or self._input.asks_for_menu or self._chord.completed(inputs.held, scene)) and not scene.is_menu:
            self._service_wanted = scene_for_operator(self._store, service)
        active = bool(reading.pressed) or self._input.active or self._coin_came or (blank and reading.any_pressed)
        self._coin_came = False
        if (scene.before_game or scene.offers_rematch) and (self._rig.display.fault or self._packs.changing):
            inputs = Inputs()  # no credit is spent on a game that cannot be seen, or whose data is being swapped
        if self._service_wanted and not scene.busy:
            wanted, self._service_wanted = self._service_wanted, None
            self._refund(Reason.SERVICE)
            self._leave_for(wanted)
        elif scene.before_game and not scene.busy and self.context.out_of_order_reason():
            self._leave_for(SceneId.OUT_OF_ORDER)
        elif (active or not blank) and (next_scene := scene.tick(inputs, active)):
            self._leave_for(next_scene)

    def _leave_for(self, scene_id: SceneId) -> None:
        if self.scene.is_menu:
            self._memory.trim_soon()  # its pages form cycles, and may hold a preview's photos
        self._enter(scene_id)

    def _enter(self, scene_id: SceneId) -> None:
        self._diagnostics.test_coins.clear()
        self.context.muted = False
        self.scene = self._scenes[scene_id](self.context)
        if self.scene.before_game and self.context.out_of_order_reason():
            self.scene = OutOfOrder(self.context)
        game = self.scene.match.game.id if self.scene.match else "-"
        self.context.shown_log.about_to_show(f"scene={self.scene.id} game={game}")

    def _banked(self, cents: int, test: bool) -> None:
        self._rig.speaker.play(Sound.COIN)
        self._coin_came = True
        if test:
            self._diagnostics.test_coins.append(cents)
            return
        self.presenter.notices.show_coin()
        total, credits = self._store.books.lifetime.cents, self._store.ledger.credits
        self.context.shown_log.about_to_show(f"coin cents={cents} lifetime_cents={total} credits={credits}")

    def _refund(self, reason: Reason) -> None:
        if session := self.context.end_session():
            session.cut_short(lambda play: self._store.ledger.refund(play, reason, partial(self._refunded, reason)))

    def _refunded(self, reason: Reason, given_back: bool) -> None:
        if given_back:
            logger.info("refunded a game cut short by: %s", reason)
        if reason is Reason.CRASH:
            self.presenter.notices.apologise(given_back)

    def _report(self, fault: GameFault, in_a_demo: bool) -> None:
        logger.warning("%s", fault)
        self._store.keep_crash_report(fault.report.to_bytes())
        self.context.game_faults.note_fault(fault.report.game.id, in_a_demo)

    def _recover(self, fault: GameFault) -> None:
        self._report(fault, self.scene.shows_demos)
        self._refund(Reason.CRASH)
        self._leave_for(SceneId.ATTRACT)

    def _watch_shutdown_button(self, reading: Reading) -> None:
        """Shut down once the button has been pressed and held: neither a knock nor a stuck switch does it."""
        self._shutdown_armed |= bool(reading.pressed & BIT["shutdown"])
        if self._shutdown_armed and self._diagnostics.held_ns("shutdown") >= SHUTDOWN_HOLD_NS:
            self._shutdown_armed = False
            self._jobs.submit(partial(self._rig.host.power, PowerAction.SHUT_DOWN), ignore, log_failure)

    def _wiring_is_worth_another_try(self) -> bool:
        """Return whether to exit, so that systemd starts us again and finds a mended file or a chip that came late."""
        shown = not self.scene.takes_coins and self.scene.age_ticks >= WIRING_RETRY_TICKS
        return shown and self.context.wiring_fault is not None
