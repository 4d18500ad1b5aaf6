"""A page of the service menu, and the menu on which pages are stacked. Only the top one is seen and hears keys."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, START, TICKS_PER_SECOND, UP, A, B
from cabinet.scenes.context import SceneContext
from cabinet.scenes.sounds import Sound
from cabinet.service.diagnostics import Diagnostics
from cabinet.texts import Refusal
from cabinet.ui.hints import Icon
from cabinet.ui.palette import CYAN, LIGHT_GREEN, LIGHT_RED, Colour
from cabinet.ui.screen import Hint
from cabinet.ui.targets import Targets
from hardware.usb_drive import Drive

PATIENCE_TICKS = 120 * TICKS_PER_SECOND  # long enough to count a cash box
REMARK_TICKS = 4 * TICKS_PER_SECOND
BACK: Hint = (Icon.B, "hint.back")

Title = str | Callable[[], str]  # an id under `service.label`, or a way to word it


class Keys(NamedTuple):
    """The operator's input on this tick."""

    pressed: int = 0
    pushed: int = 0  # directions, which repeat while held
    target: str | None = None  # what was touched. A button of the frame also sets the two masks

    @property
    def across(self) -> int:
        return bool(self.pushed & RIGHT) - bool(self.pushed & LEFT)

    @property
    def down(self) -> int:
        return bool(self.pushed & DOWN) - bool(self.pushed & UP)

    @property
    def repeated(self) -> bool:
        return bool(self.pushed & ~self.pressed)

    @property
    def ok(self) -> bool:
        return bool(self.pressed & (A | START))

    @property
    def back(self) -> bool:
        return bool(self.pressed & B)


class Remark(NamedTuple):
    words: str
    colour: Colour
    until_tick: int


class Page:
    patience_ticks = PATIENCE_TICKS
    takes_service = False  # the service button is this page's business, and does not leave the menu
    tests_coins = True  # False where a player may be standing: on it and on any page above it, a coin is a real one
    wants_text = False  # a USB keyboard types on it
    framed = True  # False: it draws the whole canvas itself

    def __init__(self, menu: "Menu", title: Title, colour: Colour | None = None) -> None:
        """Make a page. Without a colour, it takes that of the page it is opened from."""
        self.menu = menu
        self.screen = menu.screen
        self.title = title
        self.colour: Colour = colour or (menu.pages[-1].colour if menu.pages else CYAN)
        self.age_ticks = 0

    @property
    def heading(self) -> str:
        return self.menu.text(f"label.{self.title}") if isinstance(self.title, str) else self.title()

    @property
    def cursor(self) -> str | None:
        return None

    @property
    def help(self) -> str:
        return self.menu.text(f"help.{self.title}")

    @property
    def hints(self) -> Sequence[Hint]:
        return (BACK,)

    @property
    def touch_hints(self) -> Sequence[Hint]:
        """The hints that become buttons after a touch."""
        return self.hints

    def targets(self, area: Rect) -> Targets:
        """Return what can be touched within the page's area, named as `cursor` names it."""
        return {}

    @property
    def lamps(self) -> int:
        return sum({Icon.A: A, Icon.B: B, Icon.START: START}.get(icon, 0) for icon, _ in self.hints)

    @property
    def working(self) -> bool:
        """Whether it is doing something that neither a time-out nor the service button may cut short."""
        return False

    @property
    def unseen(self) -> bool:
        """Whether the page beneath is drawn in its place."""
        return False

    def step(self, keys: Keys) -> None:
        if keys.back:
            self.back()

    def type_text(self, typed: str) -> None:
        """Take what was typed on a USB keyboard."""

    def refresh(self) -> None:
        """Catch up with the store. Called as it opens, and at the end of every tick while it is on top."""

    def draw(self, area: Rect) -> None:
        raise NotImplementedError

    def closed(self) -> None:
        """Tidy up. It is called once, however the page goes: by a key, a time-out or the service button."""

    def back(self) -> None:
        self.menu.sound(Sound.BACK)
        self.menu.close(self)


class Menu:
    """The stack of open pages, and what they all share."""

    def __init__(self, context: SceneContext, diagnostics: Diagnostics, usb_drive: Callable[[], Drive]) -> None:
        self.context = context
        self.diagnostics = diagnostics
        self.store = context.store
        self.screen = context.screen
        self.jobs = context.jobs
        self.catalogue = context.catalogue
        self.sound = context.sound
        self.money = context.money
        self.usb_drive = usb_drive
        self.pages: list[Page] = []
        self.remark: Remark | None = None  # shown for a moment in place of the help
        self.by_touch = self.screen.touch  # the last input was a touch, so pages are laid out for a finger
        self.is_left = False

    def text(self, key: str, /, **fields: object) -> str:
        return self.screen.texts(f"service.{key}", **fields)

    def open(self, page: Page) -> None:
        """Put a page on top. An answer that comes from the store after the menu was left opens nothing."""
        if not self.is_left:
            self.pages.append(page)
            page.refresh()

    def close(self, page: Page) -> None:
        """Close a page, and any that are open over it."""
        while page in self.pages:
            self.pages.pop().closed()

    def leave(self) -> None:
        self.is_left = True
        if self.pages:
            self.close(self.pages[0])

    def say(self, words: str, colour: Colour = LIGHT_GREEN) -> None:
        self.remark = Remark(words, colour, self.screen.tick + REMARK_TICKS)

    def deny(self, words: str) -> None:
        if not self.is_left:
            self.sound(Sound.DENY)
            self.say(words, LIGHT_RED)

    def refuse(self, refusal: Refusal) -> None:
        self.deny(refusal.worded(self.screen.texts))
