"""Every text of Matching: each mode's lesson, play field and endings."""

from cabinet.games.matching.ladder import BETWEEN_TABLES_TICKS
from tests.game_stage import GameStage
from tests.games.matching.player import Player


def tour(visitor, folder):
    for part in (_classic, _ladder, _versus):
        yield from part(visitor)


def _begin(visitor, mode, deck="4x4", **more):
    stage = GameStage(visitor, "matching", {"matching.mode": mode, "matching.deck": deck}, **more)
    return stage, Player(rules=stage.rules)


def _ending(stage, name):
    stage.show(stage.match.draw).play(110)
    yield f"{name}, finale"
    stage.play(170).show_outro()
    yield f"{name}, outro"


def _classic(visitor):
    stage, player = _begin(visitor, "classic", "12x8", best=1085)
    player.find(range(20))
    player.mismatch(20, 21)
    stage.play(20)
    yield "matching 12x8"
    player.wait_until(38 * 60)
    yield "matching, last seconds"
    player.wait_until(45 * 60 - 1)
    yield from _ending(stage, "matching, time up")
    stage, player = _begin(visitor, "classic", touch=True)
    stage.show_lesson(260)
    yield "matching, lesson"
    player.find(range(7))
    stage.play(60).show(stage.match.draw)
    yield "matching by touch"
    player.clear()
    yield from _ending(stage, "matching, cleared")


def _ladder(visitor):
    stage, player = _begin(visitor, "ladder", best=12400)
    stage.show_lesson(225)
    yield "ladder, lesson"
    for wait_ticks in (BETWEEN_TABLES_TICKS, 45):
        player.clear()
        player.wait(wait_ticks)
    stage.show(stage.match.draw)
    yield "ladder, extra time"
    player.wait(BETWEEN_TABLES_TICKS)
    stage.match.give_up()
    yield from _ending(stage, "ladder")
    for board in ("ladder-touch", "12x8-touch"):
        title = stage.match.game.board_title(stage.screen.texts, board)
        stage.show(lambda title=title, screen=stage.screen: screen.text(title, screen.rect.center, align="centre"))
        yield f"title of {board}"


def _versus(visitor):
    stage, one = _begin(visitor, "versus")
    stage.show_lesson(115)
    yield "versus, lesson"
    two = Player(rules=stage.rules, side=2)
    one.find(range(2, 6))
    two.find(range(6, 11))
    one.mismatch()
    stage.play(40).show(stage.match.draw)
    yield "versus at once"
    stage.play(20)
    two.clear()
    yield from _ending(stage, "versus")
    stage, _ = _begin(visitor, "versus", touch=True)
    stage.show_lesson(225)
    yield "versus by turns, lesson"
    stage.play(60).show(stage.match.draw)
    yield "versus by turns"
    stage.match.give_up()
    stage.play(20)
    yield "versus, a draw"
