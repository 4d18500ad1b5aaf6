"""Shows every text of Maze."""

from cabinet.games.maze.constants import INTERLUDES_AFTER
from cabinet.games.maze.options import MODES, board_title
from cabinet.games.maze.rules import Phase
from tests.game_stage import GameStage
from tests.games.maze.staging import ENDINGS, clear_level, in_play, put


def tour(visitor, folder):
    for part in (_classic, _modes, _endings, _pages):
        yield from part(visitor)


def _classic(visitor):
    stage = GameStage(visitor, "maze", touch=True, best=500).play(30)
    rules = stage.rules
    for number in range(1, 5):
        rules.level = rules.new_level(number)
        yield f"maze level {number}"
    in_play(rules)
    rules.player.score = 3_812_700
    clear_level(rules)
    put(rules.level.hero, rules.level.plan.start)
    stage.play(70)
    yield "maze cleared"
    for number in INTERLUDES_AFTER:
        rules.level, rules.phase, rules.phase_ticks = rules.new_level(number), Phase.INTERLUDE, 210
        yield f"maze interlude {number}"


def _modes(visitor):
    stage = GameStage(visitor, "maze", {"maze.mode": "sprint"}, best=65_430).play(30)
    yield "maze sprint"
    in_play(stage.rules)
    put(stage.rules.level.ghosts[0], stage.rules.level.hero.tile)
    stage.play(15)
    yield "maze sprint, caught"
    stage = GameStage(visitor, "maze", {"maze.mode": "hunt"}).play(30)
    yield "maze hunt"
    in_play(stage.rules)
    stage.rules.ticks_left = 1
    stage.play(30)
    yield "maze hunt, got away"


def _endings(visitor):
    for name in ("last life", "time up", "given up", "sunrise", "won together", "a draw"):
        stage, rules = GameStage(visitor, "maze", best=65_430), ENDINGS[name]()
        finale = stage.match.game.finale(rules)
        for _ in range(min(60, finale.ticks)):
            finale.step()
        stage.show(lambda stage=stage, finale=finale: finale.draw(stage.screen))
        yield f"maze finale, {name}"


def _pages(visitor):
    for mode in MODES:
        GameStage(visitor, "maze", {"maze.mode": mode}).show_lesson(150)
        yield f"maze lesson, {mode}"
    GameStage(visitor, "maze", touch=True).show_lesson(30)
    yield "maze lesson by touch"
    for rules in ("house", "arcade"):
        stage = GameStage(visitor, "maze", {"maze.rules": rules}).show_poster(600)
        yield f"maze poster, {rules}"
    for players, best in ((1, 500), (1, 65_430), (2, None)):
        stage = GameStage(visitor, "maze", {"maze.players": players}, best=best)
        stage.rules.player.score = 12_340
        stage.match.give_up()
        stage.play(200).show_outro()
        yield f"maze outro for {players}, against {best}"
    stage.show(lambda: _draw_board_titles(stage.screen))
    yield "maze board titles"


def _draw_board_titles(screen):
    for row, board in enumerate(("house-lives5-extra0", "arcade-extra15000", "sprint-touch", "together-arcade")):
        screen.text(board_title(screen.texts, board), (screen.rect.centerx, 40 + 20 * row), align="centre")
