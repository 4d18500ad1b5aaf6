"""Maze's part of the thank-you screen: each player's score, counted up, and what they ate to make it."""

from pygame import Rect, Surface

from cabinet.games.contract import RIGHT, Cues, Inputs
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.effects import draw_glow, hop
from cabinet.games.maze.modes.sprint import SprintLevel
from cabinet.games.maze.player import Player
from cabinet.games.maze.rules import MazeRules
from cabinet.games.maze.sight import Appearance
from cabinet.games.maze.sounds import DOTS
from cabinet.ui.palette import DUSK, GREY, LIGHT_GREEN, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.players import PLAYER_COLOURS
from cabinet.ui.screen import Screen

_COUNT_TICKS = 60
_CARD_PX = 176


class MazeOutro:
    ticks = 360

    def __init__(self, rules: MazeRules) -> None:
        self._rules = rules
        self._tick = 0

    def step(self, inputs: Inputs) -> Cues:
        self._tick += 1
        scored = any(player.score for player in self._rules.players)
        counting = scored and self._tick <= _COUNT_TICKS and self._tick % 6 == 0
        return Cues((DOTS[self._tick // 6 % 2],) if counting else ())

    def draw(self, screen: Screen, area: Rect) -> None:
        players = self._rules.players
        width = min(area.width // len(players), 200 if len(players) == 1 else 140)
        for place, player in enumerate(players):
            left = area.centerx - width * len(players) // 2 + place * width
            self._draw_card(screen, Rect(left + 1, area.centery - _CARD_PX // 2, width - 2, _CARD_PX), player)

    def _counted(self, number: int) -> int:
        return number * min(self._tick, _COUNT_TICKS) // _COUNT_TICKS

    def _draw_card(self, screen: Screen, card: Rect, player: Player) -> None:
        rules, texts, colour = self._rules, screen.texts, PLAYER_COLOURS[player.number]
        rivals, done = len(rules.players) > 1, self._tick >= _COUNT_TICKS
        crowned = done and (rules.winner is player if rivals else 0 < (screen.best or 0) < player.score)
        box = screen.panel(card, colour if crowned else SLATE)
        x = box.centerx
        draw_glow(screen, (x, box.top + 28), colour, 26)
        if crowned:
            screen.centre(cast.crowned_hedgehog(player.number), (x, box.top + 27 - hop(self._tick, 4)))
        else:
            screen.centre(cast.portrait("calm", player=player.number), (x, box.top + 29))
        title = texts("maze.player", n=player.number) if rivals else texts("maze.score")
        screen.text(title, (x, box.top + 57), colour, "centre", width=box.width)
        screen.heading(str(self._counted(player.score)), (x, box.top + 69), WHITE, width=box.width)
        if isinstance(rules.level, SprintLevel):
            feat = texts("maze.best_chain", n=rules.level.best_chain)
        else:
            feat = texts("maze.level", n=rules.level_reached(player))
        screen.text(feat, (x, box.top + 91), LIGHT_GREEN, "centre", width=box.width)
        meals = (
            (cast.thing("seed", 2), player.dots_eaten),
            (cast.chaser(0, RIGHT, self._tick // 12, Appearance.SCARED), player.ghosts_eaten),
            (cast.fruit(0), player.fruit_eaten),
        )
        if rivals:
            for row, (image, count) in enumerate(meals):
                self._draw_meal(screen, image, count, (x - 18, box.top + 116 + 18 * row))
            return
        for column, (image, count) in enumerate(meals):
            self._draw_meal(screen, image, count, (x - 74 + 62 * column, box.top + 115))
        self._draw_way_to_record(screen, Rect(box.left + 12, box.top + 130, box.width - 24, 34), player)

    def _draw_meal(self, screen: Screen, image: Surface, count: int, at: tuple[int, int]) -> None:
        screen.centre(image, at)
        screen.text(str(self._counted(count)), (at[0] + 12, at[1] - 3), SILVER, bold=True)

    def _draw_way_to_record(self, screen: Screen, area: Rect, player: Player) -> None:
        """Draw the hedgehog running towards a star, as far as the score has come towards the record."""
        best, y = screen.best or 0, area.top + 9
        share = min(1.0, self._counted(player.score) / max(1, best or player.score))
        x = area.left + round(share * (area.width - 8))
        screen.fill(DUSK, Rect(area.left, y + 8, area.width, 2))
        screen.fill(YELLOW, Rect(area.left, y + 8, x - area.left, 2))
        if share < 1:
            screen.centre(cast.star(self._tick), (area.right - 4, y))
        screen.centre(cast.hedgehog(RIGHT, min(self._tick, _COUNT_TICKS) // 4), (x, y))
        if self._tick < _COUNT_TICKS or not best:
            return
        if player.score > best:
            screen.text(screen.texts("maze.record"), (area.centerx, y + 15), YELLOW, "centre", bold=True)
        else:
            screen.text(f"{screen.texts('maze.best')} {best}", (area.centerx, y + 15), GREY, "centre")
