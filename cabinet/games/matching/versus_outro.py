"""The thank-you screen of versus: the two players' pairs are counted out against each other."""

from pygame import Rect

from cabinet.games.contract import Cues, Inputs
from cabinet.games.matching import cards
from cabinet.games.matching.art import CHEERING_LOOKS, ornament
from cabinet.games.matching.effects import hop
from cabinet.games.matching.outro import LINGER_TICKS, draw_hand_of_cards
from cabinet.games.matching.rules import Matching
from cabinet.games.matching.sounds import Sound
from cabinet.games.matching.versus import PLAYERS
from cabinet.ui.palette import SLATE
from cabinet.ui.players import PLAYER_COLOURS, player_badge
from cabinet.ui.screen import Screen

MAX_COUNT_TICKS = 70
MAX_TICKS_PER_PAIR = 10
PANEL_HEIGHT = 80
MAX_PANEL_WIDTH = 280
CARD_PIXELS = 36
GAP = 6


class Showdown:
    def __init__(self, rules: Matching) -> None:
        self._rules = rules
        most = max(map(rules.pairs_of, PLAYERS))
        self._ticks_per_pair = max(1, min(MAX_TICKS_PER_PAIR, MAX_COUNT_TICKS // max(1, most)))
        self._counted_at = most * self._ticks_per_pair
        self._tick = 0

    @property
    def ticks(self) -> int:
        return self._counted_at + LINGER_TICKS

    def step(self, inputs: Inputs) -> Cues:
        self._tick += 1
        if self._tick < self._counted_at and self._tick % self._ticks_per_pair == 0:
            return Cues((Sound.BONUS,))
        return Cues((Sound.TOTAL,) if self._tick == self._counted_at else ())

    def draw(self, screen: Screen, area: Rect) -> None:
        box = Rect(0, 0, min(area.width, MAX_PANEL_WIDTH), PANEL_HEIGHT)
        self._draw_pile(screen, 1, box.move_to(midbottom=(area.centerx, area.centery - GAP // 2)))
        self._draw_pile(screen, 2, box.move_to(midtop=(area.centerx, area.centery + GAP // 2)))

    def _draw_pile(self, screen: Screen, player: int, box: Rect) -> None:
        rules, colour = self._rules, PLAYER_COLOURS[player]
        winner = rules.winner if self._tick >= self._counted_at else None
        inside = screen.panel(box, colour if winner in (None, player) else SLATE).inflate(-8, -8)
        faces = cards.faces_of(rules.table, screen)
        won = [faces[pair] for pair, find in rules.table.found.items() if find.player == player]
        counted = won[: self._tick // self._ticks_per_pair]
        screen.put(player_badge(player, 2), inside.topleft)
        name = screen.texts("matching.player", player=player)
        name_box = screen.heading(name, (inside.left + 24, inside.top + 2), colour, "left", width=inside.width - 84)
        screen.heading(str(len(counted)), (inside.right - 2, inside.top), colour, "right", scale=3)
        if winner == player:
            screen.put(ornament("best", 2), (name_box.right + 6, inside.top + 2 - hop(self._tick % 30, 10)))
        row = Rect(inside.left, inside.bottom - CARD_PIXELS, inside.width, CARD_PIXELS)
        draw_hand_of_cards(screen, row, counted, len(won), CHEERING_LOOKS[player])
