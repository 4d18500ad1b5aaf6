"""The thank-you screen of a game for one: the pairs line up, and the bonus is counted into the score."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from cabinet.games.contract import Cues, Inputs
from cabinet.games.matching import cards
from cabinet.games.matching.art import CardLook
from cabinet.games.matching.cards import Face
from cabinet.games.matching.effects import draw_confetti, draw_sparks, hop
from cabinet.games.matching.ladder import Ladder
from cabinet.games.matching.owl import Mood, draw_onlooker
from cabinet.games.matching.rules import PAIR_POINTS, POINTS_PER_SECOND_LEFT, Matching
from cabinet.games.matching.sounds import Sound
from cabinet.games.matching.wings import draw_rungs
from cabinet.ui.palette import GREEN, GREY, ORANGE, PINK, SILVER, SLATE, WHITE, YELLOW, Colour
from cabinet.ui.screen import Screen

LINE_UP_AT = 6
LINE_UP_TICKS = 36
BONUS_AT = LINE_UP_AT + LINE_UP_TICKS + 8
TICKS_PER_BONUS_STEP = 3
MAX_BONUS_TICKS = 60
PAUSE_TICKS = 10
LINGER_TICKS = 120
CHEER_EVERY_TICKS = 60

HEIGHT = 176
SUM_WIDTH = 204
SUM_HEIGHT = 58
STAGE_CARD_PIXELS = 42
ROW_CARD_PIXELS = 20


class Bonus(NamedTuple):
    """The second line of the sum: so many steps, worth so much each."""

    key: str
    steps: int
    points_each: int


def draw_hand_of_cards(screen: Screen, area: Rect, faces: Sequence[Face], places: int, look: CardLook) -> None:
    """Draw a centred row of places: the faces, and then backs. Too many for the width overlap."""
    side = area.height
    span = min(area.width - side, (places - 1) * (side + 2))
    left = area.centerx - (span + side) // 2
    boxes = [Rect(left + span * place // max(1, places - 1), area.top, side, side) for place in range(places)]
    cards.draw_backs(screen, boxes[len(faces) :], side)
    for face, box in zip(faces, boxes, strict=False):
        cards.draw_front(screen, box, face, look)


class Tally:
    def __init__(self, rules: Matching) -> None:
        self._rules = rules
        self._tables = rules.tables if isinstance(rules, Ladder) else [rules.table]
        self._glad = any(table.cleared for table in self._tables)
        key, each = (
            ("matching.chain_bonus", PAIR_POINTS)
            if isinstance(rules, Ladder)
            else ("matching.bonus", POINTS_PER_SECOND_LEFT)
        )
        self._bonus = Bonus(key, (rules.score - len(rules.finds) * PAIR_POINTS) // each, each)
        self._bonus_ticks = min(MAX_BONUS_TICKS, self._bonus.steps * TICKS_PER_BONUS_STEP)
        self._total_at = BONUS_AT + self._bonus_ticks + PAUSE_TICKS
        self._tick = 0

    @property
    def ticks(self) -> int:
        return self._total_at + LINGER_TICKS

    @property
    def pairs_counted(self) -> int:
        return _counted(len(self._rules.finds), self._tick - LINE_UP_AT, LINE_UP_TICKS)

    @property
    def bonus_counted(self) -> int:
        return _counted(self._bonus.steps, self._tick - BONUS_AT, self._bonus_ticks)

    @property
    def points_counted(self) -> int:
        return self.pairs_counted * PAIR_POINTS + self.bonus_counted * self._bonus.points_each

    def step(self, inputs: Inputs) -> Cues:
        self._tick += 1
        counting = self._tick - BONUS_AT
        if 0 < counting <= self._bonus_ticks and counting % TICKS_PER_BONUS_STEP == 0:
            return Cues((Sound.BONUS,))
        return Cues((Sound.TOTAL,) if self._tick == self._total_at and self._rules.score else ())

    def draw(self, screen: Screen, area: Rect) -> None:
        air = max(0, min(10, (area.height - HEIGHT) // 4))
        top = area.centery - (HEIGHT + 3 * air) // 2
        found = [cards.faces_of(table, screen)[pair] for table in self._tables for pair in table.found]
        words, colour = self._heading(screen)
        screen.heading(words, (area.centerx, top + 6), colour, width=area.width)
        self._draw_stage(screen, found[-1] if found else None, area.centerx, top + 78 + air)
        row = Rect(area.left, top + 92 + 2 * air, area.width, ROW_CARD_PIXELS)
        if isinstance(self._rules, Ladder):
            draw_rungs(screen, self._rules, row, beside=False)
        else:
            places = max(len(found), min(self._rules.table.size.pairs, row.width // (row.height + 2)))
            draw_hand_of_cards(screen, row, found[: self.pairs_counted], places, CardLook.TURNED)
        self._draw_sum(screen, Rect(area.centerx - SUM_WIDTH // 2, top + 118 + 3 * air, SUM_WIDTH, SUM_HEIGHT))
        if self._glad:
            draw_confetti(screen, area, self._tick - self._total_at)

    def _heading(self, screen: Screen) -> tuple[str, Colour]:
        if isinstance(self._rules, Ladder):
            return screen.texts("matching.reached", table=len(self._tables)), PINK
        if self._glad:
            return screen.texts("matching.cleared"), GREEN
        return screen.texts("matching.time_up"), ORANGE

    def _draw_stage(self, screen: Screen, latest: Face | None, middle: int, floor: int) -> None:
        """Draw the two cards of the latest pair, with the owl between them."""
        draw_onlooker(screen, (middle, floor), 1, Mood.GLAD if self._glad else Mood.ASLEEP, self._tick, None)
        age = self._tick % CHEER_EVERY_TICKS if self._glad else -1
        for side in (-1, 1):
            box = Rect(0, 0, STAGE_CARD_PIXELS, STAGE_CARD_PIXELS)
            box.midbottom = (middle + side * (60 if screen.mascot else 25), floor)
            if latest is None:
                cards.draw_back(screen, box)
            else:
                look = CardLook.CHEERING if self._glad else CardLook.FOUND
                cards.draw_front(screen, box.move(0, -hop(age, box.height)), latest, look)
                draw_sparks(screen, box, age)

    def _draw_sum(self, screen: Screen, box: Rect) -> None:
        done, bonus = self._tick >= self._total_at, self._bonus
        inside = screen.panel(box, YELLOW if done else SLATE).inflate(-8, -6)
        _draw_line(screen, inside, "matching.pairs", self.pairs_counted, PAIR_POINTS, WHITE)
        colour = WHITE if bonus.steps else GREY
        _draw_line(screen, inside.move(0, 12), bonus.key, self.bonus_counted, bonus.points_each, colour)
        screen.fill(SLATE, Rect(inside.left, inside.top + 24, inside.width, 1))
        screen.text(screen.texts("matching.score"), (inside.left, inside.top + 33), SILVER, bold=True)
        figure = str(self.points_counted)
        screen.text(figure, (inside.right, inside.top + 30), YELLOW if done else WHITE, "right", bold=True, scale=2)


def _counted(total: int, age_ticks: int, ticks: int) -> int:
    """Return how far a count to `total` has got, when it takes `ticks` in all."""
    return max(0, min(total, total * age_ticks // max(1, ticks)))


def _draw_line(screen: Screen, area: Rect, key: str, count: int, points_each: int, colour: Colour) -> None:
    screen.text(screen.texts(key), area.topleft, colour, width=area.width - 84)
    screen.text(f"{count} × {points_each}", (area.right - 36, area.top), GREY, "right")
    screen.text(str(count * points_each), area.topright, colour, "right")
