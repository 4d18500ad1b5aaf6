"""Calls to the store or the computer that answer later, and the page that lies on top until they do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.service.page import BACK, Keys, Menu, Page, Title
from cabinet.service.widgets.dialogs import ask, draw_owl_saying, tell_failure
from cabinet.store.db.writer import Done, Failed
from cabinet.texts import Refusal
from cabinet.ui.palette import INK, YELLOW, lighter
from cabinet.ui.screen import Hint
from hardware.errors import HardwareError

T = TypeVar("T")
Slow = Callable[[Done[T], Failed], object]  # anything that answers as the store's methods do

MAX_WORK_TICKS = 15 * 60 * TICKS_PER_SECOND  # after this a device has hung, and the page can be left again
_UNSEEN_TICKS = 12  # a quick answer does not make the screen flicker


class Waiting(Page):
    """A page that covers the others until something slow answers. If it is closed by then, the answer is dropped."""

    def __init__(self, menu: Menu, title: Title, *, working: bool = False) -> None:
        super().__init__(menu, title)
        self._working = working

    @property
    def cursor(self) -> str:
        return "wait"

    @property
    def working(self) -> bool:
        return self._working and self.age_ticks < MAX_WORK_TICKS

    @property
    def unseen(self) -> bool:
        return not self._working and self.age_ticks < _UNSEEN_TICKS

    @property
    def help(self) -> str:
        return self.menu.text("help.working" if self._working else "help.waiting")

    @property
    def hints(self) -> Sequence[Hint]:
        return () if self.working else (BACK,)

    def progress(self) -> tuple[str, float | None]:
        """Return what is going on, and the share of it that is done if that is known."""
        return self.screen.texts("intro.wait"), None

    def step(self, keys: Keys) -> None:
        if keys.back and not self.working:
            self.back()

    def answered(self, then: Callable[[], object]) -> None:
        if self in self.menu.pages:
            self.menu.close(self)
            then()

    def draw(self, area: Rect) -> None:
        screen, (words, share) = self.screen, self.progress()
        inside = screen.panel(area, self.colour)
        draw_owl_saying(screen, Rect(inside.topleft, (inside.width, inside.height - 36)), words)
        track = Rect(0, inside.bottom - 44, 168, 16)
        track.centerx = inside.centerx
        groove = screen.panel(track, lighter(self.colour), INK)
        if share is None:
            travel = groove.width - 24
            bar = Rect(groove.left + abs(self.age_ticks * 2 % (2 * travel) - travel), groove.top, 24, groove.height)
        else:
            bar = Rect(groove.topleft, (round(groove.width * share), groove.height))
        screen.fill(YELLOW, bar)


def wait(menu: Menu, title: Title, slow: Slow[T], then: Callable[[T], object], *, working: bool = False) -> None:
    """Show a waiting page until `slow` answers, and pass the result to `then`. A refusal is shown as a notice."""
    page = Waiting(menu, title, working=working)

    def failed(refusal: Refusal) -> None:
        page.answered(lambda: tell_failure(menu, title, refusal.worded(menu.screen.texts)))

    menu.open(page)
    slow(lambda result: page.answered(partial(then, result)), failed)


def ask_and_do(menu: Menu, name: str, slow: Slow[Any], /, **fields: object) -> None:
    """Ask for confirmation, run `slow`, and then say the text `service.done.<name>`."""
    ask(menu, name, lambda: wait(menu, name, slow, lambda _: menu.say(menu.text(f"done.{name}"))), **fields)


def host_job(menu: Menu, call: Callable[[], None]) -> Slow[None]:
    """Make a job of a slow call to the computer itself. A HardwareError becomes a refusal."""

    def job() -> None:
        try:
            call()
        except HardwareError as refusal:
            raise Refusal("service.say.host_refused", cause=str(refusal)[:160]) from None

    return partial(menu.jobs.submit, job)
