"""Maze's part of the thank-you screen: each player's score, how far they came, and who won."""

from math import sin

from pygame import Rect

from cabinet.games.contract import DOWN, Cues, Inputs
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.rules import MazeRules, Player
from cabinet.games.maze.drawing.scoreboard import draw_fruit_row
from cabinet.games.maze.sounds import DOTS
from cabinet.ui.palette import GREY, LIGHT_GREEN, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.screen import Screen

_COUNT_TICKS = 60
_BOW_TICKS = 10  # the chasers come on one by one


class MazeOutro:
    ticks = 360

    def __init__(self, rules: MazeRules) -> None:
        self._players = rules.players
        self._top_score = max(player.score for player in rules.players)
        self._tick = 0

    def step(self, inputs: Inputs) -> Cues:
        self._tick += 1
        counting = self._top_score and self._tick <= _COUNT_TICKS and self._tick % 6 == 0
        return Cues((DOTS[self._tick // 6 % 2],) if counting else ())

    def draw(self, screen: Screen, area: Rect) -> None:
        count = len(self._players)
        width = min(area.width // count, 170 if count == 1 else 140)
        for number, player in enumerate(self._players):
            card = Rect(area.centerx - width * count // 2 + number * width, area.centery - 84, width, 140)
            self._draw_card(screen, card.inflate(-2, 0), number, player)
        for part in range(min(len(cast.CREATURES), self._tick // _BOW_TICKS)):
            hop = round(abs(sin(self._tick / 12 + part)) * 4)
            image = cast.chaser(part, DOWN, self._tick // 12, scale=2)
            screen.centre(image, (area.centerx + part * 42 - 63, area.centery + 76 - hop))

    def _draw_card(self, screen: Screen, card: Rect, number: int, player: Player) -> None:
        texts, rivals = screen.texts, len(self._players) > 1
        wins = rivals and self._tick >= _COUNT_TICKS and player.score == self._top_score
        box = screen.panel(card, YELLOW if wins else SLATE)
        x, level = box.centerx, player.level.number
        title = texts("maze.player", n=number + 1) if rivals else texts("maze.score")
        screen.text(title, (x, box.top + 4), YELLOW if wins else GREY, "centre", width=box.width)
        if wins or not rivals:
            hop = round(abs(sin(self._tick / 9)) * 4)
            screen.centre(cast.hedgehog_pose("joy", 2, player=number), (x, box.top + 42 - hop))
            if wins:
                screen.centre(cast.star(self._tick), (x, box.top + 21 - hop))
        else:
            screen.centre(cast.hedgehog(DOWN, 0, 2, player=number), (x, box.top + 42))
        counted = player.score * min(self._tick, _COUNT_TICKS) // _COUNT_TICKS
        screen.heading(str(counted), (x, box.top + 64), WHITE, width=box.width)
        screen.text(texts("maze.level", n=level), (x, box.top + 88), LIGHT_GREEN, "centre", width=box.width)
        shown = min(level, box.width // 13)
        draw_fruit_row(screen, level, shown, (x - shown * 13 // 2, box.top + 100))
        screen.text(texts("maze.caught", n=player.ghosts_eaten), (x, box.top + 119), SILVER, "centre", width=box.width)
