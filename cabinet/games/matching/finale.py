"""The end of a game on the play field: a cleared table cheers, and at time up the missed cards are shown."""

from cabinet.games.contract import Cues
from cabinet.games.matching.art import CardLook
from cabinet.games.matching.effects import CONFETTI_COLOURS, draw_confetti, draw_ribbon
from cabinet.games.matching.rules import Matching
from cabinet.games.matching.sounds import Sound
from cabinet.games.matching.table_view import Peek
from cabinet.games.matching.view import draw_field, ribbon_area
from cabinet.ui.palette import GREEN, ORANGE, WHITE, Colour, lighter
from cabinet.ui.players import PLAYER_COLOURS
from cabinet.ui.screen import Screen

CLEARED_TICKS = 140
TIME_UP_TICKS = 160
CLEARED_RIBBON_AT = 50  # once the last pair and the wave have been seen
RIBBON_STAYS_TICKS = 36  # across the table, before it rises to the header
RIBBON_RISES_TICKS = 10
SHOW_MISSED_AT = RIBBON_STAYS_TICKS + 4


def headline(screen: Screen, rules: Matching) -> tuple[str, Colour]:
    """Return the words that say how a game ended, and their colour."""
    if rules.players == 2 and rules.winner:
        return screen.texts("matching.wins", player=rules.winner), PLAYER_COLOURS[rules.winner]
    if rules.players == 2:
        return screen.texts("matching.draw"), WHITE
    if rules.table.cleared:
        return screen.texts("matching.cleared"), GREEN
    return screen.texts("matching.time_up"), ORANGE


class MatchingFinale:
    def __init__(self, rules: Matching) -> None:
        self._rules = rules
        self._cleared = rules.table.cleared
        self._tick = 0

    @property
    def ticks(self) -> int:
        return CLEARED_TICKS if self._cleared else TIME_UP_TICKS

    def step(self) -> Cues:
        self._tick += 1
        return Cues((Sound.DEAL,) if self._tick == SHOW_MISSED_AT and not self._cleared else ())

    def draw(self, screen: Screen) -> None:
        rules = self._rules
        missed = Peek(rules.tick + SHOW_MISSED_AT, self.ticks, CardLook.MISSED)
        age = self._tick - (CLEARED_RIBBON_AT if self._cleared else 0)
        risen = age - RIBBON_STAYS_TICKS
        layout = draw_field(screen, rules, rules.tick + self._tick, missed, header=risen < RIBBON_RISES_TICKS)
        words, colour = headline(screen, rules)
        if rules.players == 2 and rules.winner:
            draw_confetti(screen, layout.room, self._tick, (colour, lighter(colour), WHITE))
        elif self._cleared:
            draw_confetti(screen, layout.room, self._tick, CONFETTI_COLOURS)
        ribbon = ribbon_area(layout)
        if risen >= RIBBON_RISES_TICKS:
            ribbon = layout.header
        elif risen > 0:
            ribbon.y -= ribbon.y * risen // RIBBON_RISES_TICKS
        draw_ribbon(screen, ribbon, words, colour, age)
