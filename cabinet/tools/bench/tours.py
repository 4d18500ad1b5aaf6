"""The walks that are timed. They work the cabinet by its switches, and each game's bot holds the stick."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cabinet.errors import BadInput
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.attract import Attract
from cabinet.scenes.attract_pages import TITLE_TICKS
from cabinet.scenes.scene import SceneId
from cabinet.service.scene import ServiceScene
from cabinet.tools.bench.toured_cabinet import TouredCabinet
from cabinet.tools.simulator import PRESS_TICKS
from hardware.ports import BIT

_PLAYERS_CONTROLS = [
    f"{name}{side}" for name in ("up", "down", "left", "right", "a", "b", "start") for side in ("", "2")
]
_MODE_TICKS = 20 * TICKS_PER_SECOND
_MAX_TICKS = 5 * 60 * TICKS_PER_SECOND  # for anything that is waited for
_ATTRACT_PAGES = 10  # once round, a champion's replay included
_PAGE_TICKS = 3 * TICKS_PER_SECOND
_READING_TICKS = 2 * TICKS_PER_SECOND
_GLANCE_TICKS = 20
_LAST_MAZE_LEVEL = 2  # there the stick is let go
_SECTIONS_WALKED = ("status", "books", "settings", "scores", "tests")  # the others can reach a real USB stick, or reset
_ROWS_SCROLLED = 4


def three_games(cabinet: TouredCabinet) -> None:
    """Watch the title, and then pay for, play and sign each game."""
    cabinet.wait(TITLE_TICKS - 3 * _GLANCE_TICKS)
    _set(cabinet, "maze.lives", 2)
    _set(cabinet, "free_play", False)
    cabinet.press("coin")
    for game in cabinet.catalogue:
        _open_intro(cabinet, game, _READING_TICKS)
        cabinet.wait(_READING_TICKS)
        for control in ("down", "right", "left", "up"):
            cabinet.press(control)
        _begin(cabinet)
        cabinet.press("coin")
        _play(cabinet, _MAX_TICKS)
        _sign(cabinet)


def evening(cabinet: TouredCabinet) -> None:
    three_games(cabinet)
    _attract(cabinet)
    _service(cabinet)
    cabinet.supervisor.context.wiring_fault = "there is no GPIO chip for the Pi's header"
    _wait_for(cabinet, SceneId.OUT_OF_ORDER)
    cabinet.wait(_GLANCE_TICKS)


def hurry(cabinet: TouredCabinet) -> None:
    """Press start the moment that the title shows, and begin each game at once."""
    for game in cabinet.catalogue:
        _play_briefly(cabinet, game, 4 * TICKS_PER_SECOND)
        _leave(cabinet)


def every_mode(cabinet: TouredCabinet) -> None:
    """Play a while of every mode but the classic ones, on two sticks, and watch its finale."""
    _set(cabinet, "panel.sticks", 2)
    for game in cabinet.catalogue.values():
        for mode in game.modes[1:]:
            _set(cabinet, f"{game.id}.mode", mode.id)
            _play_briefly(cabinet, game.id, _MODE_TICKS)
            _finish(cabinet)
            _leave(cabinet)


TOURS = {tour.__name__: tour for tour in (three_games, evening, hurry, every_mode)}


def _play_briefly(cabinet: TouredCabinet, game: str, ticks: int) -> None:
    _open_intro(cabinet, game, 0)
    _begin(cabinet)
    _play(cabinet, ticks)


def _finish(cabinet: TouredCabinet) -> None:
    """Give up a game that is still going, and watch its finale."""
    if cabinet.showing is SceneId.PLAY:
        cabinet.supervisor.context.session.match.give_up()
        cabinet.wait(1)
    _until(cabinet, "the end of the finale", lambda: not cabinet.in_finale, lambda: cabinet.wait(1))


def _leave(cabinet: TouredCabinet) -> None:
    """Go back to the title by way of the service menu, which can be opened anywhere."""
    cabinet.press("service")
    cabinet.press("service")


def _set(cabinet: TouredCabinet, key: str, value: bool | int | str) -> None:
    cabinet.store.settings.set(key, value)
    cabinet.wait(_GLANCE_TICKS)


def _until(cabinet: TouredCabinet, goal: str, reached: Callable[[], bool], act: Callable[[], None]) -> None:
    last_tick = cabinet.ticks + _MAX_TICKS
    while not reached():
        if cabinet.ticks > last_tick:
            raise BadInput(f"the tour never reached {goal}: it is still in {cabinet.showing}")
        act()


def _wait_for(cabinet: TouredCabinet, *scenes: SceneId) -> None:
    _until(cabinet, scenes[0], lambda: cabinet.showing in scenes, lambda: cabinet.wait(1))


def _open_intro(cabinet: TouredCabinet, game: str, browsing_ticks: int) -> None:
    _until(cabinet, SceneId.SELECT, lambda: cabinet.showing is SceneId.SELECT, lambda: cabinet.press("start"))
    cabinet.wait(browsing_ticks)
    _until(cabinet, game, lambda: cabinet.supervisor.scene.cursor == game, lambda: cabinet.press("right"))
    cabinet.press("start")


def _begin(cabinet: TouredCabinet) -> None:
    cabinet.press("start")
    _wait_for(cabinet, SceneId.PLAY)


def _play(cabinet: TouredCabinet, max_ticks: int) -> None:
    match = cabinet.supervisor.context.session.match
    bot, held = match.new_bot(0), 0
    for tick in range(max_ticks):
        if cabinet.showing is not SceneId.PLAY:
            break
        if tick % TICKS_PER_SECOND == 0 and match.status()["state"].get("level") == _LAST_MAZE_LEVEL:
            break
        held = _hold(cabinet, bot.move().held, held)
        cabinet.wait(1)
    _hold(cabinet, 0, held)


def _hold(cabinet: TouredCabinet, wanted: int, held: int) -> int:
    for control in _PLAYERS_CONTROLS:
        if (wanted ^ held) & BIT[control]:
            cabinet.rig.flip(control, bool(wanted & BIT[control]))
    return wanted


def _sign(cabinet: TouredCabinet) -> None:
    _wait_for(cabinet, SceneId.NAME)
    for control in ("right", "a", "down", "a", "b", "a", "a", "start"):
        cabinet.wait(_GLANCE_TICKS)
        cabinet.press(control)
    _wait_for(cabinet, SceneId.LEADERBOARD)
    for control in ("right", "right", "b"):
        cabinet.wait(2 * _GLANCE_TICKS)
        cabinet.press(control)


def _attract(cabinet: TouredCabinet) -> None:
    _until(cabinet, SceneId.ATTRACT, lambda: cabinet.showing is SceneId.ATTRACT, lambda: cabinet.press("b"))
    scene = cabinet.supervisor.scene
    assert isinstance(scene, Attract)
    for _ in range(_ATTRACT_PAGES):
        scene.end_page_within(_PAGE_TICKS)
        cabinet.wait(_PAGE_TICKS)


def _service(cabinet: TouredCabinet) -> None:
    """Drop a test coin, open every section and the pages within most of them, and change the language."""
    cabinet.press("service")
    cabinet.press("coin")
    for section in _rows(cabinet):
        with _opened(cabinet):
            for _ in _rows(cabinet):
                if section in _SECTIONS_WALKED:
                    _look_into(cabinet)
    _set(cabinet, "language", "sk")
    cabinet.press("service")
    cabinet.wait(_GLANCE_TICKS)


def _rows(cabinet: TouredCabinet) -> Iterator[str | None]:
    """Point at each row of the page in turn."""
    seen = set()
    while (cursor := cabinet.supervisor.scene.cursor) not in seen:
        seen.add(cursor)
        yield cursor
        cabinet.press("down")


def _look_into(cabinet: TouredCabinet) -> None:
    """Open a page and scroll it. Nothing is chosen there, so no question is ever answered yes."""
    with _opened(cabinet):
        for way in ("down", "up"):
            for _ in range(_ROWS_SCROLLED):
                cabinet.press(way)


@contextmanager
def _opened(cabinet: TouredCabinet) -> Iterator[None]:
    menu = cabinet.supervisor.scene
    assert isinstance(menu, ServiceScene)
    depth = len(menu.menu.pages)
    cabinet.press("a")
    yield
    if len(menu.menu.pages) <= depth:
        return
    cabinet.hold("b")  # the switch test is left by holding it
    _until(cabinet, "the page before", lambda: len(menu.menu.pages) <= depth, lambda: cabinet.wait(1))
    cabinet.release("b")
    cabinet.wait(PRESS_TICKS)
