"""The ending on the play field: the last marks land, the cover slides off, and the outcome springs up."""

from pygame import Rect

from cabinet.games.contract import Cues
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.outcome import has_par, is_a_feat, is_happy
from cabinet.games.logic.race import Race
from cabinet.games.logic.race_view import RaceView
from cabinet.games.logic.rules import Logic
from cabinet.games.logic.view import LogicView
from cabinet.ui.palette import BLUE, CYAN, GREEN, ORANGE, PINK, RED, WHITE, YELLOW
from cabinet.ui.screen import Point, Screen

END_TICKS = reveal.OPEN_TICKS + 88
_PAR_SLICES_A_TICK = 5  # enough to have par by the time the cover is off
_CONFETTI, _CONFETTI_FOR_A_FEAT = 30, 80
_PAPER = (RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, WHITE, PINK)


def view_of(rules: Logic | Race) -> LogicView | RaceView:
    return RaceView(rules) if isinstance(rules, Race) else LogicView(rules)


class LogicFinale:
    def __init__(self, rules: Logic | Race) -> None:
        self._rules = rules
        self._view = view_of(rules)
        guessers = rules.guessers if isinstance(rules, Race) else [rules.guesser]
        just_marked = [each.round for each in guessers if each.marked_age == 0]
        self._marks = max((played.rows[-1].marks for played in just_marked), default=None)
        self._cracked = any(each.round.solved for each in guessers)
        # A game that did not end on a guess has no marks to wait for.
        self._age = 0 if self._marks else reveal.COVER_TICKS - reveal.MARK_TICKS
        self.ticks = END_TICKS - self._age

    def step(self) -> Cues:
        self._age += 1
        if has_par(self._rules):
            self._rules.rounds[-1].par.work(_PAR_SLICES_A_TICK)
        marks = reveal.mark_sounds(self._marks, self._age) if self._marks else ()
        return Cues(marks + reveal.cover_sounds(is_happy(self._rules), self._age))

    def draw(self, screen: Screen) -> None:
        screen.backdrop()
        origin = self._view.draw_ending(screen, self._age)
        if self._age >= reveal.OPEN_TICKS and (self._cracked or self._rules.winner):
            count = _CONFETTI_FOR_A_FEAT if is_a_feat(self._rules) else _CONFETTI
            _draw_confetti(screen, origin, self._age - reveal.OPEN_TICKS, count)


def _draw_confetti(screen: Screen, origin: Point, age: int, count: int) -> None:
    """Draw scraps of paper that shoot up from the headline and flutter down."""
    drift = (screen.rect.centerx - origin[0]) // 14
    for index in range(count):
        flight = age - index // 4
        if flight > 0:
            across, up = index * 37 % 53 - 26 + drift, 30 + index * 23 % 41
            x, y = origin[0] + across * flight // 10, origin[1] - up * flight // 10 + flight**2 // 12
            if index % 7:
                size = (4, 2) if (flight // 6 + index) % 2 else (2, 4)
                screen.fill(_PAPER[index % len(_PAPER)], Rect((x, y), size))
            else:
                screen.centre(pieces.ornament("star"), (x, y))
