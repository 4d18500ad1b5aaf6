"""The whole picture of Maze: the playfield or an interlude, the scoreboard, and the words of the moment."""

from pygame import Rect

from cabinet.games.maze.grid import HEIGHT_PX, WIDTH_PX, centre
from cabinet.games.maze.drawing.interludes import draw_play
from cabinet.games.maze.drawing.outro import MazeOutro
from cabinet.games.maze.drawing.playfield import Playfield
from cabinet.games.maze.rules import MazeRules, Phase
from cabinet.games.maze.drawing.scoreboard import draw_scoreboard, maze_area
from cabinet.ui import font
from cabinet.ui.palette import LIGHT_RED, SILVER, WHITE, YELLOW, Colour
from cabinet.ui.screen import Screen

# The words drop in after the maze is up, so that no one frame has to make them all.
_SIGN_TICKS, _READY_TICKS = 2, 16


class MazeView:
    def __init__(self, rules: MazeRules) -> None:
        self._rules = rules
        self._playfield = Playfield(rules)

    def draw(self, screen: Screen) -> None:
        rules, area = self._rules, maze_area(screen)
        screen.backdrop()
        if rules.phase in (Phase.INTERLUDE, Phase.ENDING):
            draw_play(screen, area, rules.level.number, rules.phase_ticks)
        else:
            self._playfield.draw(screen, area.topleft)
            self._draw_words(screen, area)
        draw_scoreboard(screen, rules, area)

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        hero = self._rules.level.hero
        window = area.move_to(center=(hero.x, hero.y)).clamp((0, 0, WIDTH_PX, HEIGHT_PX))
        with screen.clipped(area):
            self._playfield.draw(screen, (area.left - window.left, area.top - window.top))

    def outro(self) -> MazeOutro:
        return MazeOutro(self._rules)

    def _draw_words(self, screen: Screen, area: Rect) -> None:
        rules, texts = self._rules, screen.texts
        if rules.phase not in (Phase.FIRST_READY, Phase.READY, Phase.GAME_OVER) or rules.phase_ticks < _SIGN_TICKS:
            return
        plan = rules.level.plan
        if len(rules.players) > 1:
            title = texts("maze.player", n=rules.players.index(rules.player) + 1)
        else:
            title = texts("maze.level", n=rules.level.number)
        if rules.phase is Phase.GAME_OVER:
            _draw_sign(screen, (area.centerx, area.centery - 12), texts("maze.game_over"), title, LIGHT_RED)
            return
        top = area.top + 46 - max(0, _READY_TICKS - rules.phase_ticks) ** 2 // 3
        with screen.clipped(area):
            _draw_sign(screen, (area.centerx, top), title, texts(f"maze.theme.{plan.theme}"), WHITE)
        if rules.phase_ticks < _READY_TICKS:
            return
        screen.heading(texts("maze.ready"), (area.centerx, area.top + centre(plan.fruit)[1] - 2), YELLOW, scale=1)


def _draw_sign(screen: Screen, at: tuple[int, int], title: str, line: str, colour: Colour) -> None:
    width = min(WIDTH_PX - 8, max(2 * font.measure(title, True), font.measure(line)) + 20)
    box = screen.panel(Rect(0, 0, width, 44).move_to(center=at))
    screen.heading(title, (box.centerx, box.top + 5), colour, width=box.width)
    screen.text(line, (box.centerx, box.top + 26), SILVER, "centre", width=box.width)
