"""A walk past every screen that a player can see. It yields a name at each."""

from cabinet.games.contract import Score
from tests.installed import GAMES

LONGEST_NAME = "MĂDĂLINA ĽUB"


def tour(visitor, folder):
    yield "title"
    yield from _attract(visitor, "empty")
    visitor.press("start")
    visitor.wait(400)
    yield "select"
    visitor.press("b")
    for game in GAMES:
        yield from _game(visitor, game)
    yield from _two_players(visitor)
    _fill_the_boards(visitor, "WWW")
    yield from _attract(visitor, "full")
    yield from _paying(visitor)
    yield from _event(visitor)
    yield from _out_of_order(visitor)


def _attract(visitor, boards):
    """One round of it."""
    scene, page = visitor.supervisor.scene, 0
    while page == 0 or scene._page.game:
        showing = scene._page
        if page and (boards == "empty" or not showing.match or showing.codes):
            visitor.wait(showing.ticks * 3 // 4 - scene._page_tick if showing.ticks < 1500 else 400)
            yield f"attract {boards} {page}"
        scene._turn_page()
        page += 1


def _game(visitor, game):
    visitor.open_intro(game)
    visitor.wait(100)
    yield f"{game} intro"
    for _ in range(sum(option.player for option in GAMES[game].options)):
        visitor.press("down")
        yield f"{game} option"
    visitor.press("start")
    visitor.wait(30)
    yield f"{game} begins"
    visitor.finish()
    yield f"{game} thanks"
    visitor.wait(visitor.supervisor.scene.match.outro_ticks - 30)
    yield f"{game} outro"
    visitor.wait_for("name")
    visitor.tap("right", "a", "down")
    if game == "logic":
        yield "name"
        visitor.tap("b")
        visitor.sign("ASS")
        yield "name refused"
        visitor.wait(60 * 25)
        yield "name hurry"
    visitor.sign("OWL"[: 3 if game == "logic" else 0])
    visitor.wait(30)
    yield f"{game} board"
    visitor.press("b")


def _two_players(visitor):
    visitor.open_intro("logic")
    visitor.tap("down", "left", "start")
    for guesses in (2, 1):
        visitor.tap("up", "right", "down")
        yield "logic setting"
        visitor.tap("left", "up", "start")
        visitor.wait(40)
        yield "logic hand-over"
        visitor.press("start")
        if guesses == 2:
            visitor.guess((1, 2, 4, 3, 8))
            visitor.point_at("end")
            visitor.press("a")
            yield "logic end asks"
            visitor.press("a")
            visitor.supervisor.scene.idle_ticks = GAMES["logic"].idle_ticks - 300
            yield "still there"
        visitor.guess((1, 2, 3, 4, 1))
        visitor.wait(300)
        yield "logic round over"
        visitor.press("start")
    visitor.wait_for("attract")
    visitor.open_intro("maze")
    visitor.tap("down", "right", "start")
    visitor.wait(30)
    yield "maze for two"
    visitor.finish()
    visitor.wait(200)
    yield "maze thanks for two"
    visitor.sign("")
    yield "name of player two"
    visitor.sign("")
    visitor.wait_for("attract")


def _fill_the_boards(visitor, name):
    store = visitor.store
    for game in map(GAMES.get, store.settings.games_on):
        board = game.board(store.settings.game_options(game.id))
        for place in range(9):
            points = {"logic": 4 + place, "matching": 1200 - 50 * place}.get(game.id, 10 + 10 * place)
            plays, placings = [], []
            store.ledger.start_play(game.id, board, 1, plays.append)
            store.settle()
            store.ledger.finish_play(plays[0], [Score(points, 900 * (place + 1))], None, placings.extend)
            store.settle()
            store.scores.sign(placings[0].entry, name)
    store.settle()


def _paying(visitor):
    visitor.set(free_play=False, coin__cents=20, bonus__credits=1, venue__message="Quiz night every Thursday at eight")
    visitor.tap("start", "b")
    yield "title, paying"
    visitor.wait(150)
    yield "title, bonus"
    visitor.open_intro("maze")
    visitor.tap("coin", "start")
    yield "intro, part of a credit"
    visitor.tap("coin", "coin", "start", "coin")
    yield "a coin in play"
    visitor.finish()
    visitor.wait_for("attract")


def _event(visitor):
    store = visitor.store
    event = store.wait_for(store.events.create, "Wedding")._replace(
        title="Mădălina & Ľubomír 2026",
        subtitle="Find our faces before the cake is cut!",
        thanks="Thank you for coming all this way to celebrate with us both!",
        games=("matching",),
        deck="2x2",
    )
    store.wait_for(store.events.edit, event)
    store.wait_for(store.events.start, event)
    _fill_the_boards(visitor, LONGEST_NAME)
    visitor.tap("start", "b")
    yield "event title"
    visitor.play("matching")
    visitor.wait(200)
    yield "event thanks"
    visitor.wait_for("name")
    visitor.tap("a", "down", "a", "right", "a")
    yield "event name"
    visitor.press("start")
    visitor.wait(30)
    for _ in range(3):
        yield "event board"
        visitor.press("right")
    store.wait_for(store.events.freeze, event, True)
    yield "event board, frozen"
    store.wait_for(store.events.end)
    visitor.press("b")


def _out_of_order(visitor):
    context = visitor.supervisor.context
    context.wiring_fault = "/etc/cabinet/wiring.toml: outputs.lamps is not a key (did you mean lamp_b?); allowed: meter"
    visitor.wait(130)
    yield "wiring fault"
    context.wiring_fault = None
    context.game_faults.switched_off.update(GAMES)
    visitor.wait(10)
    yield "every game failed"
    context.game_faults.switched_off.clear()
    visitor.wait_for("attract")
