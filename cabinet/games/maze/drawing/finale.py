"""The end of a game, played out in the maze: a winner's crown, time up, or a hedgehog asleep."""

from cabinet.games.contract import Cues
from cabinet.games.maze.constants import ENDING_TICKS
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.interludes import draw_play
from cabinet.games.maze.drawing.layout import layout_for
from cabinet.games.maze.drawing.signs import clear_of_hero, draw_game_over, draw_sign
from cabinet.games.maze.drawing.view import view_of
from cabinet.games.maze.modes.sprint import SprintLevel
from cabinet.games.maze.rules import MazeRules, Phase
from cabinet.games.maze.sounds import Sound
from cabinet.ui.palette import SILVER, WHITE, YELLOW
from cabinet.ui.players import PLAYER_COLOURS
from cabinet.ui.screen import Screen

_CELEBRATION_TICKS = 140
_GOOD_NIGHT_TICKS = 120
_LAST_LOOK_TICKS = 20  # where the rules have already played the ending out


class MazeFinale:
    def __init__(self, rules: MazeRules) -> None:
        self._rules = rules
        self._view = view_of(rules)
        self._tick = 0
        self._sounds: tuple[str, ...]
        if rules.given_up:
            self.ticks, self._sounds = _GOOD_NIGHT_TICKS, (Sound.GAME_OVER,)
        elif len(rules.players) > 1:
            self.ticks, self._sounds = _CELEBRATION_TICKS, (Sound.WIN,)
        elif isinstance(rules.level, SprintLevel):
            self.ticks, self._sounds = _CELEBRATION_TICKS, (Sound.TIME_UP,)
        else:
            self.ticks, self._sounds = _LAST_LOOK_TICKS, ()

    def step(self) -> Cues:
        self._tick += 1
        return Cues(self._sounds if self._tick == 1 else ())

    def draw(self, screen: Screen) -> None:
        rules, tick, texts, playfield = self._rules, self._tick, screen.texts, self._view.playfield
        layout = layout_for(screen.size)
        maze, sign = layout.maze, clear_of_hero(layout.maze, rules)
        self._view.scoreboard.draw(screen, layout)
        with screen.clipped(maze):
            if rules.given_up:
                playfield.draw_sleep(screen, maze, tick)
                draw_sign(screen, sign, tick, texts("maze.good_night"), texts("maze.nobody_steers"), SILVER)
            elif len(rules.players) > 1:
                playfield.draw_celebration(screen, maze, tick, [rules.winner] if rules.winner else rules.players)
                self._draw_result(screen)
            elif isinstance(rules.level, SprintLevel):
                playfield.draw_celebration(screen, maze, tick, rules.players)
                line, picture = texts("maze.best_chain", n=rules.level.best_chain), cast.portrait("joy")
                draw_sign(screen, sign, tick, texts("maze.time_up"), line, YELLOW, picture)
            elif rules.phase is Phase.ENDING:
                draw_play(screen, maze, rules.level.number, ENDING_TICKS - 1)
            else:
                playfield.draw_sleep(screen, maze, rules.phase_ticks + tick)
                draw_game_over(screen, maze, rules, rules.phase_ticks + tick)

    def _draw_result(self, screen: Screen) -> None:
        rules, texts, winner = self._rules, screen.texts, self._rules.winner
        area = clear_of_hero(layout_for(screen.size).maze, rules)
        scores = " : ".join(str(player.score) for player in rules.players)
        if winner is None:
            draw_sign(screen, area, self._tick, texts("maze.draw"), scores, WHITE)
            return
        title, picture = texts("maze.wins", n=winner.number), cast.crowned_hedgehog(winner.number)
        draw_sign(screen, area, self._tick, title, scores, PLAYER_COLOURS[winner.number], picture)
