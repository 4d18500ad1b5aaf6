"""Finds the games, checks each, and builds the catalogue. A broken game or file is left out, and the rest plays."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.asset_files import asset_folders, use_game_folders
from cabinet.errors import BadInput
from cabinet.games.catalogue import Catalogue, LeftOut
from cabinet.games.contract import FACTS
from cabinet.games.game import Game, Mode
from cabinet.options import spell
from cabinet.rude_names import rude_names_fault
from cabinet.texts import ENGLISH, Texts, text_faults
from cabinet.ui.font_sheets import font_fault
from cabinet.ui.sprites import sheet_fault

logger = logging.getLogger(__name__)

ENTRY_POINT_GROUP = "cabinet.games"


class GameSource(NamedTuple):
    """Where a game comes from. Loading it runs its code, and so may raise anything."""

    name: str
    load: Callable[[], object]
    assets: Path | None = None


# Each is imported in a function of its own, so that an error in one leaves the others playing.
def _logic() -> object:
    from cabinet.games.logic.game import GAME

    return GAME


def _matching() -> object:
    from cabinet.games.matching.game import GAME

    return GAME


def _maze() -> object:
    from cabinet.games.maze.game import GAME

    return GAME


BUILT_IN = tuple(
    GameSource(name, load, Path(__file__).parents[1] / "games" / name / "assets")
    for name, load in (("logic", _logic), ("matching", _matching), ("maze", _maze))
)


def installed_sources() -> list[GameSource]:
    """Return the built-in games, and then those of other packages in the order of their names."""
    entries = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name)
    return [*BUILT_IN, *(GameSource(entry.name, entry.load, _assets_beside(entry)) for entry in entries)]


def _assets_beside(entry: EntryPoint) -> Path | None:
    with suppress(Exception, SystemExit):  # finding a module imports its parents; `load` reports their faults
        if (spec := find_spec(entry.module)) and spec.origin:
            return Path(spec.origin).parent / "assets"
    return None


def load_catalogue(sources: Iterable[GameSource] | None = None) -> Catalogue:
    """Load and check the installed games, or the given ones. From then on their asset folders are searched."""
    sources = installed_sources() if sources is None else list(sources)
    game_folders = [source.assets for source in sources if source.assets]
    use_game_folders(game_folders[::-1])  # where two games use one name, the earlier keeps it
    texts = Texts()
    games: dict[str, Game[Any]] = {}
    left_out: list[LeftOut] = []
    for source in sources:
        try:
            game = _checked(source, texts)
            if game.id in games:
                raise BadInput(f"another game has the id {game.id!r}")
            left_out += (LeftOut(fault.partition(",")[0], fault) for fault in game.file_faults())
            games[game.id] = game
        except BadInput as fault:
            left_out.append(LeftOut(source.name, str(fault)))
        except (Exception, SystemExit) as fault:
            logger.debug("%s cannot be loaded", source.name, exc_info=True)
            left_out.append(LeftOut(source.name, f"{type(fault).__name__}: {fault}"))
    for folder in asset_folders():
        if folder not in game_folders:
            left_out += _broken_files(folder)
    for name, cause in (("rude_names.txt", rude_names_fault()), ("font", font_fault())):
        left_out += [LeftOut(name, cause)] if cause else []
    return Catalogue(games.values(), left_out)


def _broken_files(folder: Path) -> Iterator[LeftOut]:
    """Yield the English texts and the sprite sheets of one asset folder that cannot be read."""
    yield from (LeftOut(path.name, fault) for path, fault in text_faults(ENGLISH).items() if folder in path.parents)
    for path in sorted(folder.glob("sprites/*.txt")):
        if fault := sheet_fault(path.stem):
            yield LeftOut(path.name, fault)


def _checked(source: GameSource, texts: Texts) -> Game[Any]:
    game = source.load()
    if not isinstance(game, Game):
        raise BadInput(f"it is a {type(game).__name__}, not a Game")
    if not re.fullmatch(r"[A-Za-z][\w-]{0,39}", game.id):
        raise BadInput(f"its id must be one word of letters, digits, - and _, not {game.id!r}")
    if source.assets and (broken := next(_broken_files(source.assets), None)):
        raise BadInput(broken.cause)
    if not (len(game.colour) == 3 and all(isinstance(part, int) and 0 <= part <= 255 for part in game.colour)):
        raise BadInput(f"its colour must be three numbers from 0 to 255, not {game.colour!r}")
    if not (isinstance(game.rules_version, int) and isinstance(game.idle_ticks, int | None)):
        raise BadInput("its rules_version and idle_ticks must be whole numbers")
    if game.poster and not isinstance(game.poster.ticks, int):
        raise BadInput("its poster's ticks must be a whole number")
    _check_modes(game)
    _check_options(game, texts)
    return game._replace(board_title=_or_name(game.board_title), score_unit=_or_name(game.score_unit))


def _check_modes(game: Game[Any]) -> None:
    if not (game.modes and all(isinstance(mode, Mode) and isinstance(mode.min_sticks, int) for mode in game.modes)):
        raise BadInput("its modes must be one or more of Mode, each with a whole number for min_sticks")
    choices = {option.key: set(option.choices) for option in game.options}.get(f"{game.id}.mode")
    if len(game.modes) > 1 and choices != {mode.id for mode in game.modes}:
        raise BadInput(f"it needs an option {game.id}.mode whose choices are the ids of its modes")


def _check_options(game: Game[Any], texts: Texts) -> None:
    needed = [f"{game.id}.title", f"{game.id}.tagline"]
    for option in game.options:
        if not option.key.startswith(f"{game.id}.") or option.key in (f"{game.id}.enabled", f"{game.id}.credits"):
            raise BadInput(f"it cannot have an option named {option.key!r}")
        option.parse(spell(option.default))
        needed += [f"option.{option.key}.label"] if option.operator or option.player else []
    if missing := [key for key in needed if key not in texts]:
        raise BadInput(f"it has no text for {', '.join(missing)}")
    options = {**game.defaults(), **FACTS}
    if not (isinstance(game.board(options), str) and game.players(options) >= 1):
        raise BadInput("its board must be named by a text, and at least one player must pay")


def _or_name(word: Callable[[Texts, str], str]) -> Callable[[Texts, str], str]:
    """Guard a function that words a board. It also gets the stored names of older boards, which it may not expect."""

    def guarded(texts: Texts, board: str) -> str:
        try:
            return str(word(texts, board))
        except Exception:
            return board

    return guarded
