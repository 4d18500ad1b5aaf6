"""Short cuts to the screens that follow a game, with scores chosen by the test."""

from unittest.mock import patch

from cabinet.games.contract import Score
from cabinet.replay.match import Match
from cabinet.scenes.scene import SceneId
from tests.installed import GAMES


def _finish(store, game, board, scores, daily):
    plays, placings = [], []
    store.ledger.start_play(game, board, len(scores), plays.append)
    store.settle()
    store.ledger.finish_play(plays[0], scores, None, placings.extend, daily=daily)
    store.settle()
    return tuple(placings)


def _usual_board(store, game):
    return GAMES[game].board(store.settings.game_options(game))


def store_score(store, points, name="", *, game="matching", board=None, days_ago=0, daily=False):
    then = store._writer.now() - days_ago * 86400
    with patch.object(store._writer, "now", lambda: then):
        (placing,) = _finish(store, game, board or _usual_board(store, game), [Score(points, 1500)], daily)
        return store.wait_for(store.scores.sign, placing.entry, name)


def end_game(visitor, *points, game="matching", board=None, daily=False, then=None):
    """Put the visitor where a game with these points would leave them, once past the thank-you screen."""
    context, board = visitor.supervisor.context, board or _usual_board(visitor.store, game)
    context.choose(GAMES[game])
    session = context.session
    session.match = Match(session.game, session.options, context.screen).begin(1)
    session.match.board = lambda: board
    session.placings = _finish(visitor.store, game, board, [Score(each, 1500) for each in points], daily)
    asks = any(placing.ranks for placing in session.placings)
    visitor.supervisor._enter(SceneId(then or ("name" if asks else "leaderboard")))
    visitor.wait(2)


def start_event(store, **fields):
    event = store.wait_for(store.events.edit, store.wait_for(store.events.create, "Party")._replace(**fields))
    store.wait_for(store.events.start, event)
    return event
