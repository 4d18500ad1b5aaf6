"""A walk past the screens around the games. It yields a name at each. The games and the boards have their own tours."""

from unittest.mock import patch

from cabinet.games.game import Verdict
from cabinet.replay.match import Match
from cabinet.scenes.scene import SceneId
from tests.installed import GAMES
from tests.scenes.staging import end_game, open_intro, put_on_board, start_event


def tour(visitor, folder):
    for part in (_title, _select, _intros, _paying, _alone, _pairs, _attract, _logic_boards, _event, _mishaps):
        yield from part(visitor)


def _title(visitor):
    yield "title"
    visitor.tap_at(5, 5)
    visitor.wait(60)
    yield "select by touch"
    visitor.touch("back")
    yield "title by touch"


def _select(visitor):
    put_on_board(visitor, "logic", 14, "WWW")
    put_on_board(visitor, "maze", 123_450)
    visitor.press("start")
    visitor.wait(90)
    for game in GAMES:
        visitor.point_at(game)
        visitor.status()
    yield "select"
    with patch("cabinet.scenes.select.MAX_CARDS", 2):
        visitor.supervisor._enter(SceneId.SELECT)
        visitor.touch("next")
        visitor.supervisor.scene._cards["maze"].is_for_two = False
        yield "select, with more games than fit"
        visitor.press("b")


def _intros(visitor):
    visitor.set(panel__sticks=2)
    for game in GAMES.values():
        open_intro(visitor, game.id)
        visitor.wait(100)
        yield f"{game.id} intro"
        for option in visitor.supervisor.scene._choices.options:
            visitor.press("down")
            for _ in option.choices or (False, True):
                visitor.press("right")
                visitor.status()
        for mode in game.modes[1:]:
            visitor.touch(f"{game.id}.mode={mode.id}")
            visitor.wait(60)
            yield f"{game.id} {mode.id} by touch"
        visitor.press("b")
    with patch("cabinet.scenes.intro.MAX_OPTIONS_SHOWN", 2), patch.object(visitor.store.ledger, "start_play"):
        open_intro(visitor, "logic")
        visitor.tap("up", "start")
        yield "intro, many options and a slow disk"


def _paying(visitor):
    visitor.set(free_play=False, coin__cents=20, bonus__credits=1, venue__message="Quiz night every Thursday at eight")
    visitor.supervisor._enter(SceneId.ATTRACT)
    yield "title, paying"
    visitor.wait(150)
    yield "title, bonus"
    open_intro(visitor, "logic")
    visitor.tap("coin", "start")
    yield "intro, part of a credit"
    visitor.store.ledger.add_service_credits(1)
    visitor.wait(130)
    visitor.press("down")
    yield "intro, paid"
    visitor.tap("start", "coin")
    yield "a coin in play"
    for touch in (False, True):
        visitor.supervisor.scene.idle_ticks = GAMES["logic"].idle_ticks - 300
        visitor.supervisor.screen.touch = touch
        yield "still there"
    visitor.press("service")
    visitor.set(free_play=True).press("service")


def _alone(visitor):
    put_on_board(visitor, "matching", 1, "OLD", matching__deck="2x2")
    open_intro(visitor, "matching", matching__deck="2x2")
    visitor.press("start")
    visitor.finish()
    visitor.wait(60)
    yield "finale"
    visitor.wait(150)
    yield "a record"
    open_intro(visitor, "logic")
    visitor.press("start")
    end_game(visitor)
    for tick in range(300):
        visitor.rig.flip("start", tick % 20 < 3)
        visitor.wait(1)
        if visitor.supervisor.scene.hints():
            break
    visitor.release("start")
    yield "thanks, for a keen player"


def _pairs(visitor):
    visitor.set(free_play=False).store.ledger.add_service_credits(3)
    open_intro(visitor, "maze", maze__mode="together")
    for winner in (2, None):
        visitor.press("start")
        with patch.object(Match, "verdict", return_value=Verdict(winner)):
            end_game(visitor)
        visitor.wait_for_target("back")
        yield f"winner {winner}"
        visitor.touch("details")
        visitor.wait(60)
        yield "details"
        visitor.touch("details")
        visitor.store.ledger.add_service_credits(1)
        visitor.wait(2)
    visitor.set(free_play=True, maze__mode="classic")


def _attract(visitor):
    """The pages that say something of their own: a demo of each kind, a board, and the champion."""
    visitor.set(logic__enabled=False, matching__enabled=False, maze__lives=1)
    open_intro(visitor, "maze")
    visitor.press("start")
    visitor.play_as_the_bot(400)
    end_game(visitor)
    visitor.wait(2)
    visitor.supervisor.context.attract_turns.clear()
    visitor.supervisor._enter(SceneId.ATTRACT)
    scene, demos = visitor.supervisor.scene, 0
    while demos < 3:
        visitor.wait(20)
        demos += bool(scene.match and not scene._page.inputs)
        if scene._page.game and (demos == 1 or scene.match):
            yield "attract"
        scene._turn_page()
    visitor.set(logic__enabled=True, matching__enabled=True)


def _logic_boards(visitor):
    """Attract mode comes to every board that has an entry."""
    for board in ("distinct", "repeats-holes", "distinct-holes", "puzzle", "puzzle-touch"):
        put_on_board(visitor, "logic", 9, "ADA", board=board)
    visitor.set(matching__enabled=False, maze__enabled=False).supervisor._enter(SceneId.ATTRACT)
    for _ in range(20):
        visitor.supervisor.scene._turn_page()
        visitor.wait(6)
        visitor.status()
    open_intro(visitor, "logic", logic__mode="puzzle")
    yield "tonight's record"
    visitor.set(matching__enabled=True, maze__enabled=True, logic__mode="classic")


def _event(visitor):
    start_event(
        visitor,
        title="Mădălina & Ľubomír 2026",
        subtitle="Find our faces before the cake is cut!",
        thanks="Thank you for coming all this way to celebrate with us both!",
    )
    visitor.supervisor._enter(SceneId.ATTRACT)
    yield "event title"
    visitor.play("matching")
    visitor.wait_for_target("start")
    visitor.wait(60)
    yield "event thanks"
    visitor.store.wait_for(visitor.store.events.end)


def _mishaps(visitor):
    context = visitor.supervisor.context
    for free_play in (True, False):
        visitor.set(free_play=free_play).store.ledger.add_service_credits(1)
        open_intro(visitor, "maze")
        visitor.press("start")
        with patch.object(visitor.supervisor.scene.match._rules, "step", side_effect=ZeroDivisionError):
            visitor.wait(30)
        yield f"apology, {'free' if free_play else 'paid'}"
    with patch.object(type(visitor.store), "takes_money", False):
        visitor.wait(30)
        yield "storage fault"
        visitor.set(free_play=True, overlay=True).wait(300)
        yield "no coins, and the overlay"
    visitor.set(overlay=False)
    context.wiring_fault = "/etc/cabinet/wiring.toml: outputs.lamps is not a key (did you mean lamp_b?); allowed: meter"
    visitor.wait(130)
    yield "wiring fault"
    context.wiring_fault = None
    context.game_faults.switched_off.update(GAMES)
    visitor.wait(10)
    yield "every game failed"
