"""What a timed start does after its first frame: it saves a score, draws that game's boards, and reports."""

import json
import sys
import time
from collections.abc import Iterable
from types import ModuleType

from cabinet.app.supervisor import Supervisor
from cabinet.games.contract import Score
from cabinet.scenes.board_table import BoardChoice, draw_board
from cabinet.scenes.context import SceneContext
from cabinet.store.db.snapshot import Span
from cabinet.store.ledger import Play

_OUR_PACKAGES = {"cabinet", "hardware"}
_A_RECORD = Score(50_000, 600)


def report(supervisor: Supervisor, picture_ns: int, start_ns: int, imported: Iterable[str]) -> None:
    began_ns = time.process_time_ns()
    _save_and_show(supervisor.context)
    times = {"picture_ns": picture_ns, "start_ns": start_ns, "board_ns": time.process_time_ns() - began_ns}
    print(json.dumps({**times, "libraries": libraries_among(imported), "canvas": supervisor.screen.size}))


def libraries_among(modules: Iterable[str]) -> list[str]:
    """Return the modules of third-party packages that were really loaded, and that can be imported by name.

    pygame registers some that load only when used. Importing those would add numpy to the bare start, and not to ours.
    """
    others = _OUR_PACKAGES | sys.stdlib_module_names
    foreign = (name for name in modules if name.partition(".")[0] not in others)
    named = (name for name in foreign if all(map(str.isidentifier, name.split("."))))
    return sorted(name for name in named if type(module := sys.modules.get(name)) is ModuleType and module.__spec__)


def _save_and_show(context: SceneContext) -> None:
    store, game = context.store, context.games()[-1]
    board = game.board(context.usual_options(game))

    def finish(play: Play | None) -> None:
        if play:
            store.ledger.finish_play(play, [_A_RECORD], None)

    store.ledger.start_play(game.id, board, 1, finish)
    store.settle()
    for span in Span:
        draw_board(context, context.screen.rect, BoardChoice(game, board, span))
