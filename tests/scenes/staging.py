"""Short cuts to a moment at the cabinet, for tests and tours that are about what happens next."""

from cabinet.games.contract import Score
from cabinet.replay.match import Match
from cabinet.scenes.scene import SceneId


def open_intro(visitor, game, **settings):
    """From any scene, with the operator's settings as `Visitor.set` takes them."""
    visitor.set(**settings).supervisor.context.choose(visitor.catalogue[game])
    visitor.supervisor._enter(SceneId.INTRO)


def begin(visitor, game, **settings):
    """From any scene. Returns the rules of the game that has begun."""
    open_intro(visitor, game, **settings)
    visitor.press("start")
    visitor.wait(30)
    return visitor.supervisor.scene.match._rules


def end_game(visitor):
    """End the game as if its players had walked away."""
    visitor.supervisor.scene.match.give_up()
    visitor.wait_for("thanks")


def put_on_board(visitor, game, points, name=None, board=None, **settings):
    store, context = visitor.set(**settings).store, visitor.supervisor.context
    usual = Match(visitor.catalogue[game], context.usual_options(visitor.catalogue[game]), context.screen)
    board = board or usual.board()
    plays, placings = [], []
    store.ledger.start_play(game, board, 1, plays.append)
    store.settle()
    store.ledger.finish_play(plays[0], [Score(points, 900)], None, placings.extend, daily=board.startswith("puzzle"))
    store.settle()
    if name:
        store.scores.sign(placings[0].entry, name)
        store.settle()


def start_event(visitor, games=("matching",), **fields):
    """Start a party, with Matching on its smallest deck."""
    store = visitor.store
    event = store.wait_for(store.events.create, "Wedding")._replace(games=games, deck="2x2", **fields)
    store.wait_for(store.events.edit, event)
    store.wait_for(store.events.start, event)
    visitor.wait(2)
