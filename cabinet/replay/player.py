"""Shows one replay by itself. For a crash report it also asks of the game whatever it was asked when it failed."""

from collections.abc import Callable

from pygame import Rect, Surface

from cabinet.games.contract import TICKS_PER_SECOND, B
from cabinet.replay.file import Replay
from cabinet.replay.match import GameFault, Match
from cabinet.texts import ENGLISH, Texts, languages
from cabinet.ui.screen import Screen
from hardware.rig import Rig

_LINGER_TICKS = 2 * TICKS_PER_SECOND


class ReplayPlayer:
    def __init__(self, replay: Replay, rig: Rig, clock: Callable[[], int]) -> None:
        self.replay = replay
        self.over = self.finished = False
        self.fault: GameFault | None = None
        self._rig, self._clock = rig, clock
        self._inputs = replay.inputs()
        self._linger_ticks = _LINGER_TICKS
        self._begun = False
        crash = replay.crash
        self._screen = Screen(
            rig.display.canvas, Texts(crash.language if crash and crash.language in languages() else ENGLISH)
        )
        self.match = Match(replay.game, replay.options, self._screen)

    def tick(self) -> None:
        reading = self._rig.controls.read(self._clock())
        self.over |= reading.leave or bool(reading.pressed & B)
        self._screen.tick += 1
        if self.finished:
            self._linger_ticks -= 1
            if self.match.result and not self.replay.crash:
                self._guarded(self.match.step_finale)
            self.over |= self._linger_ticks <= 0
        elif not self.over:
            self._guarded(self._play)

    def frame(self, skipped_ticks: int) -> None:
        screen = self._screen
        screen.begin_frame(self._rig.display.canvas)
        screen.prompt = screen.texts("attract.replay")
        if self._begun and not self.fault:
            self._guarded(self.match.draw)
        self._rig.display.present()

    def _play(self) -> None:
        crash = self.replay.crash
        if not self._begun:
            self.match.prepare()
            self.match.begin(self.replay.seed, by_bot=bool(crash and crash.bot))
            self._begun = True
        inputs = next(self._inputs, None)
        if inputs is not None:
            cues = self.match.play(inputs)
            self._rig.speaker.loop(cues.loop)
            for name in cues.sounds:
                self._rig.speaker.play(name)
            return
        self.finished = True
        self._rig.speaker.loop(None)
        if crash:
            self._screen.canvas, self._screen.prompt = Surface((crash.width, crash.height)), None
            self.match.repeat(crash.part, Rect(crash.area), crash.part_tick)

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except GameFault as fault:
            self.fault, self.over = fault, True
