"""The pages that interrupt: a notice, and a question whose answer starts at No."""

from collections.abc import Callable, Sequence

from pygame import Rect

from cabinet.scenes.sounds import Sound
from cabinet.service.page import BACK, Keys, Menu, Page, Title
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.owl import OWL_SIZE, draw_owl
from cabinet.ui.palette import DUSK, GREEN, INK, ORANGE, RED, WHITE, YELLOW
from cabinet.ui.screen import Hint, Screen
from cabinet.ui.sprites import sprite
from cabinet.ui.targets import Targets, min_target_side

_DOUBLE_TAP_TICKS = 20  # the second of two quick taps must not answer the question that the first one opened


def draw_owl_saying(screen: Screen, area: Rect, words: str, badge: str = "") -> None:
    """Draw words under the owl, or without it when they need its room."""
    area = area.inflate(-8, -4)
    height = len(font.wrap(words, area.width)) * font.LINE_HEIGHT
    spare = area.height - height - OWL_SIZE[1] - 8
    if spare >= 0:
        feet = area.top + spare // 2 + OWL_SIZE[1]
        draw_owl(screen, (area.centerx, feet))
        if badge:
            screen.centre(sprite("service", badge, 2), (area.centerx + OWL_SIZE[0] - 4, feet - OWL_SIZE[1] + 12))
        area = Rect(area.left, feet + 8, area.width, height)
    screen.paragraph(words, area, WHITE, middle=True)


class Notice(Page):
    def __init__(
        self,
        menu: Menu,
        title: Title,
        words: str,
        *,
        good: bool = True,
        then: Callable[[], object] | None = None,
        verb: str = "ok",
    ) -> None:
        """Either button closes it. After `a` comes `then`, which `verb` words."""
        super().__init__(menu, title)
        self.words = words
        self._good = good
        self._then = then
        self._verb = verb

    @property
    def cursor(self) -> str:
        return self._verb if self._good else "failed"

    @property
    def help(self) -> str:
        return self.menu.text(f"help.notice_{self._verb}")

    @property
    def hints(self) -> Sequence[Hint]:
        return (Icon.A, f"service.hint.{self._verb}"), BACK

    def step(self, keys: Keys) -> None:
        if keys.ok or keys.back:
            self.back()
        if keys.ok and self._then:
            self._then()

    def draw(self, area: Rect) -> None:
        edge, badge = (GREEN, "well") if self._good else (RED, "alert")
        draw_owl_saying(self.screen, self.screen.panel(area, edge), self.words, badge)


class Question(Page):
    def __init__(self, menu: Menu, title: Title, words: str, yes: Callable[[], object]) -> None:
        super().__init__(menu, title)
        self.words = words
        self._yes = yes
        self._agreed = False

    @property
    def cursor(self) -> str:
        return "yes" if self._agreed else "no"

    @property
    def help(self) -> str:
        return self.menu.text("help.question")

    @property
    def hints(self) -> Sequence[Hint]:
        return (Icon.SIDEWAYS, "hint.choose"), (Icon.A, "service.hint.ok"), BACK

    @property
    def touch_hints(self) -> Sequence[Hint]:
        return (BACK,)

    def step(self, keys: Keys) -> None:
        if keys.back or keys.target == "no" or (keys.ok and not self._agreed):
            self.back()
        elif keys.ok or (keys.target == "yes" and self.age_ticks > _DOUBLE_TAP_TICKS):
            self.menu.sound(Sound.PICK)
            self.menu.close(self)
            self._yes()
        elif keys.pushed and not keys.repeated:
            self._agreed = not self._agreed
            self.menu.sound(Sound.MOVE)

    def targets(self, area: Rect) -> Targets:
        button = Rect(0, 0, 64, min_target_side(self.screen.size)).move_to(bottom=area.bottom - 6)
        return {answer: button.move_to(centerx=area.centerx + side * 38) for side, answer in ((-1, "no"), (1, "yes"))}

    def draw(self, area: Rect) -> None:
        screen, answers = self.screen, self.targets(area)
        inside = screen.panel(area, ORANGE)
        draw_owl_saying(screen, Rect(inside.topleft, (inside.width, answers["no"].top - inside.top - 2)), self.words)
        for answer, button in answers.items():
            here = answer == self.cursor
            screen.fill(YELLOW if here else DUSK, button)
            at = (button.centerx, button.centery - 3)
            screen.text(screen.texts(f"word.{answer}"), at, INK if here else WHITE, "centre", bold=True)
            if here:
                screen.text("▶", (button.left + 4, at[1]), INK)


def tell(menu: Menu, title: Title, key: str, /, **fields: object) -> None:
    menu.open(Notice(menu, title, menu.text(f"say.{key}", **fields)))


def tell_failure(menu: Menu, title: Title, words: str, again: Callable[[], object] | None = None) -> None:
    menu.sound(Sound.DENY)
    menu.open(Notice(menu, title, words, good=False, then=again, verb="again" if again else "ok"))


def ask(menu: Menu, name: str, yes: Callable[[], object], /, **fields: object) -> None:
    """Open a question that is worded under `service.label.<name>` and `service.ask.<name>`."""
    menu.open(Question(menu, name, menu.text(f"ask.{name}", **fields), yes))
