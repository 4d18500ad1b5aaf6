"""The acts of a prize-giving: one for each board, which reveals its places from last to first, and the raffle."""

from collections.abc import Sequence
from itertools import accumulate

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.board_table import BoardChoice
from cabinet.scenes.confetti import draw_confetti
from cabinet.scenes.long_titles import shorten_at_word
from cabinet.scenes.score_words import ordinal
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Menu
from cabinet.service.pages import prize_stage as stage
from cabinet.store.db.state import Event
from cabinet.store.guests import Ranked
from cabinet.texts import Refusal
from cabinet.ui import font
from cabinet.ui.palette import LIGHT_RED, PINK, SILVER, YELLOW, Colour, lighter

PODIUM_PLACES = 3
PLACES_SHOWN = 10
RUNNER_UP_TICKS = TICKS_PER_SECOND
# A roll is clicks that come ever more slowly. These are the ticks at which they fall; the last is the reveal.
SHORT_ROLL = tuple(accumulate((4,) * 10 + (6, 8, 11, 15, 20)))
LONG_ROLL = tuple(accumulate((4,) * 22 + (5, 6, 8, 10, 13, 17, 22, 34)))
_DROP = (4, 4, 3, 2, 0, 1, 2, 2, 1)
_SHUFFLE_STRIDE = 7919  # a prime, so that a roll's names do not pass in the alphabet's order


class Act:
    """One part of the show. `advance` is the host's press, and nothing but a drum roll happens without one."""

    heading: str
    colour: Colour

    def __init__(self, menu: Menu) -> None:
        self.menu, self.screen = menu, menu.screen
        self.ticks = 0  # since the last press or reveal
        self.roll: Sequence[int] = ()  # empty unless a drum roll is under way

    @property
    def cursor(self) -> str:
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        raise NotImplementedError

    @property
    def verb(self) -> str:
        """The key of the hint for the host's next press."""
        raise NotImplementedError

    @property
    def clicks(self) -> int:
        return sum(tick <= self.ticks for tick in self.roll)

    def advance(self) -> None:
        raise NotImplementedError

    def reveal(self) -> None:
        """End a drum roll."""
        raise NotImplementedError

    def draw(self, area: Rect) -> None:
        raise NotImplementedError

    def step(self) -> None:
        self.ticks += 1
        if self.roll and self.ticks >= self.roll[-1]:
            self.reveal()
        elif self.ticks in self.roll:
            self.menu.sound(Sound.MOVE)

    def passing_name(self, names: Sequence[str]) -> str:
        return names[self.clicks * _SHUFFLE_STRIDE % len(names)]

    def celebrate(self, area: Rect) -> None:
        """Fill the screen above the area's foot with confetti, which is in full fall from the first frame."""
        draw_confetti(self.screen, self.screen.rect.move_to(height=area.bottom), self.ticks + area.bottom, endless=True)

    def sway(self) -> float:
        """Return how far the spotlights wander: they close in during a roll, and rest on a winner."""
        return max(0.0, 1 - self.ticks / self.roll[-1]) if self.roll else 0.0


class BoardAct(Act):
    """Reveals one board.

    The runners-up follow each other after one press, and each place on the podium has a press and a drum roll of its
    own.
    """

    def __init__(self, menu: Menu, board: BoardChoice, lines: Sequence[Ranked]) -> None:
        super().__init__(menu)
        self.heading, self.colour = self.screen.texts(f"{board.game.id}.title"), board.game.colour
        self._board, self._lines = board, lines[:PLACES_SHOWN]
        self._hidden = len(self._lines)  # the places from 1 to this are still secret
        self._on_podium = self._hidden <= PODIUM_PLACES

    @property
    def cursor(self) -> str:
        return f"{self._board.game.id}.{self._board.name}"

    @property
    def is_over(self) -> bool:
        return not self._hidden

    @property
    def verb(self) -> str:
        return "service.hint.next" if self.is_over else "events.hint.reveal"

    def advance(self) -> None:
        self.ticks = 0
        if self._hidden > PODIUM_PLACES:
            self._hidden -= 1
            self.menu.sound(Sound.PICK)
        else:
            self._on_podium, self.roll = True, LONG_ROLL if self._hidden == 1 else SHORT_ROLL

    def step(self) -> None:
        super().step()
        if PODIUM_PLACES < self._hidden < len(self._lines) and self.ticks >= RUNNER_UP_TICKS:
            self.advance()

    def reveal(self) -> None:
        self.roll, self.ticks, self._hidden = (), 0, self._hidden - 1
        self.menu.sound(Sound.WINNER if self._hidden else Sound.RECORD)

    def draw(self, area: Rect) -> None:
        screen, board = self.screen, self._board
        below = Rect(area.left, area.top + 13, area.width, area.height - 13)
        if self._on_podium:
            self._draw_podium(below)
        else:
            stage.draw_spotlights(screen, below, below.midbottom, 1)
            revealed = len(self._lines) - self._hidden
            stage.draw_runners_up(screen, below.inflate(0, -4), self._lines[PODIUM_PLACES:], revealed, self.colour)
        title = shorten_at_word(board.game.board_title(screen.texts, board.name), area.width)
        screen.text(title, (area.centerx, area.top + 2), lighter(self.colour), "centre")

    def _draw_podium(self, area: Rect) -> None:
        screen, lines = self.screen, self._lines[:PODIUM_PLACES]
        banner = area.move_to(height=stage.BANNER_HEIGHT)
        floor = Rect(area.left, banner.bottom, area.width, area.bottom - banner.bottom)
        steps = stage.podium_steps(floor)
        lit = not self.roll and self._hidden < len(lines)
        place = self._hidden + lit
        stage.draw_spotlights(screen, floor, steps[place - 1].midtop, self.sway() if lit or self.roll else 1)
        if self.is_over:
            self.celebrate(area)
        for number, step in enumerate(steps, 1):
            line = lines[number - 1] if self._hidden < number <= len(lines) else None
            is_falling = number == place and self.ticks // 2 < len(_DROP)
            stage.draw_step(screen, step, number, line, _DROP[self.ticks // 2] if is_falling else 0)
        contenders = sorted(line.entry.name for line in lines[:place])
        name = lines[place - 1].entry.name if lit else self.passing_name(contenders) if self.roll and place > 1 else "?"
        caption = screen.texts("rank.event", place=ordinal(screen.texts, place))
        stage.draw_banner(screen, banner, caption, name, stage.MEDALS[place - 1], lit=lit)


class RaffleAct(Act):
    """Draws one guest a press. The winner is on the disk before the roll ends, so no draw can be taken back."""

    colour = PINK

    def __init__(self, menu: Menu, event: Event, names: Sequence[str]) -> None:
        super().__init__(menu)
        self.heading = self.screen.texts("events.raffle")
        self._event, self._names = event, names
        self._shown = event.raffle_winners
        self._has_drawn = False

    @property
    def cursor(self) -> str:
        return "raffle"

    @property
    def _left(self) -> list[str]:
        return [name for name in self._names if name not in self._shown]

    @property
    def is_over(self) -> bool:
        return not self._left

    @property
    def verb(self) -> str:
        return "service.hint.next" if self.is_over else "events.hint.draw"

    def advance(self) -> None:
        self.ticks, self.roll = 0, LONG_ROLL
        seed = self.menu.context.seeds.for_players()
        self.menu.store.events.draw_raffle(self._event, self._names, seed, self._stored, self._refused)

    def _stored(self, event: Event) -> None:
        self._event = event

    def _refused(self, refusal: Refusal) -> None:
        self.roll = ()
        self.menu.refuse(refusal)

    def reveal(self) -> None:
        if self._event.raffle_winners != self._shown:
            self.roll, self.ticks, self._shown, self._has_drawn = (), 0, self._event.raffle_winners, True
            self.menu.sound(Sound.RECORD)

    def draw(self, area: Rect) -> None:
        screen, texts, left = self.screen, self.screen.texts, self._left
        lit = self._has_drawn and not self.roll
        banner = Rect(0, 0, area.width, stage.BANNER_HEIGHT + 16).move_to(center=area.center)
        stage.draw_spotlights(screen, area, banner.midtop, self.sway() if lit or self.roll else 1)
        if lit:
            self.celebrate(area)
        count = texts("events.raffle_left", n=len(left)) if left else texts("events.raffle_over")
        screen.text(count, (area.centerx, area.top + 2), lighter(PINK), "centre")
        name = self._shown[-1] if lit else self.passing_name(left) if self.roll else "?"
        caption = texts("events.raffle_prize", n=len(self._shown) + (not lit and bool(left)))
        stage.draw_banner(screen, banner, caption, name, YELLOW, lit=lit)
        below = Rect(area.left, banner.bottom + 10, area.width, area.bottom - banner.bottom - 12)
        if remark := self.menu.remark:
            screen.paragraph(remark.words, below, LIGHT_RED)
        else:
            self._draw_earlier_winners(below, self._shown[:-1] if lit else self._shown)

    def _draw_earlier_winners(self, area: Rect, winners: Sequence[str]) -> None:
        """List as many as fit, the latest first."""
        latest_first = list(enumerate(winners, 1))[::-1][: area.height // font.LINE_HEIGHT]
        for row, (number, name) in enumerate(latest_first):
            self.screen.text(f"{number}. {name}", (area.centerx, area.top + row * font.LINE_HEIGHT), SILVER, "centre")
