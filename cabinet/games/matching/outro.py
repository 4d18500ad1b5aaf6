"""Matching's part of the thank-you screen: the last pair celebrates, the pairs line up and the bonus counts up."""

from collections.abc import Callable, Sequence

from pygame import Rect

from cabinet.games.contract import Cues, Inputs
from cabinet.games.matching import cards
from cabinet.games.matching.art import Look
from cabinet.games.matching.cards import FLIP_MIDDLE, FLIP_TICKS, Face
from cabinet.games.matching.effects import draw_confetti, draw_sparks, hop
from cabinet.games.matching.owl import Mood, draw_onlooker
from cabinet.games.matching.rules import PAIR_POINTS, POINTS_PER_SECOND_LEFT, Matching
from cabinet.games.matching.sounds import Sound
from cabinet.ui.palette import GREEN, GREY, ORANGE, SILVER, SLATE, WHITE, YELLOW, Colour
from cabinet.ui.screen import Screen

LINE_UP_AT = 20
LINE_UP_TICKS = 48
BONUS_AT = 84  # once the fanfare is over
TICKS_PER_BONUS_SECOND = 3
PAUSE_TICKS = 12
LINGER_TICKS = 120
CHEER_EVERY_TICKS = 60

HEIGHT = 176
SUM_WIDTH = 204
SUM_HEIGHT = 58
STAGE_CARD_PIXELS = 42
ROW_CARD_PIXELS = 20


class Tally:
    def __init__(self, rules: Matching, faces: Callable[[Screen], Sequence[Face]]) -> None:
        self._rules = rules
        self._faces = faces
        self._tick = 0
        self._total_at = BONUS_AT + rules.bonus_seconds * TICKS_PER_BONUS_SECOND + PAUSE_TICKS

    @property
    def ticks(self) -> int:
        return self._total_at + LINGER_TICKS

    @property
    def pairs_counted(self) -> int:
        found = len(self._rules.found_at)
        return max(0, min(found, found * (self._tick - LINE_UP_AT) // LINE_UP_TICKS))

    @property
    def seconds_counted(self) -> int:
        return max(0, min(self._rules.bonus_seconds, (self._tick - BONUS_AT) // TICKS_PER_BONUS_SECOND))

    @property
    def points_counted(self) -> int:
        return self.pairs_counted * PAIR_POINTS + self.seconds_counted * POINTS_PER_SECOND_LEFT

    def step(self, inputs: Inputs) -> Cues:
        before = self.seconds_counted
        self._tick += 1
        if self.seconds_counted > before:
            return Cues((Sound.BONUS,))
        return Cues((Sound.TOTAL,) if self._tick == self._total_at and self._rules.score else ())

    def draw(self, screen: Screen, area: Rect) -> None:
        cleared = self._rules.cleared
        air = max(0, min(10, (area.height - HEIGHT) // 4))
        top = area.centery - (HEIGHT + 3 * air) // 2
        words = screen.texts("matching.cleared" if cleared else "matching.time_up")
        screen.heading(words, (area.centerx, top + 6), GREEN if cleared else ORANGE, width=area.width)
        self._draw_stage(screen, area.centerx, top + 78 + air)
        self._draw_row(screen, Rect(area.left, top + 92 + 2 * air, area.width, ROW_CARD_PIXELS))
        self._draw_sum(screen, Rect(area.centerx - SUM_WIDTH // 2, top + 118 + 3 * air, SUM_WIDTH, SUM_HEIGHT))
        if cleared:
            draw_confetti(screen, area, self._tick)

    def _draw_stage(self, screen: Screen, middle: int, floor: int) -> None:
        """The owl between the two cards of the latest pair."""
        rules, tick = self._rules, self._tick
        draw_onlooker(screen, (middle, floor), 1, Mood.GLAD if rules.cleared else Mood.ASLEEP, tick, None)
        latest = next(reversed(rules.found_at), None)
        for side, first_age in ((-1, FLIP_TICKS), (1, 0 if rules.cleared else FLIP_TICKS)):
            box = Rect(0, 0, STAGE_CARD_PIXELS, STAGE_CARD_PIXELS)
            box.midbottom = (middle + side * 60, floor)
            if latest is None:
                cards.draw_back(screen, box)
                continue
            age = (tick - FLIP_MIDDLE) % CHEER_EVERY_TICKS if rules.cleared else -1
            look = Look.CHEERING if rules.cleared else Look.FOUND
            face = self._faces(screen)[latest]
            cards.draw_flip(screen, box.move(0, -hop(age, box.height)), face, look, True, first_age + tick)
            draw_sparks(screen, box, age)

    def _draw_row(self, screen: Screen, area: Rect) -> None:
        """A card for each pair of the deck, turned up if it was found. Many overlap, like a hand of cards."""
        found = list(self._rules.found_at)[: self.pairs_counted]
        side = area.height
        places = max(len(self._rules.found_at), min(self._rules.size.pairs, area.width // (side + 2)))
        span = min(area.width - side, (places - 1) * (side + 2))
        left = area.centerx - (span + side) // 2
        boxes = [Rect(left + span * place // (places - 1), area.top, side, side) for place in range(places)]
        cards.draw_backs(screen, boxes[len(found) :], side)
        for pair, box in zip(found, boxes, strict=False):
            cards.draw_front(screen, box, self._faces(screen)[pair], Look.TURNED)

    def _draw_sum(self, screen: Screen, box: Rect) -> None:
        done = self._tick >= self._total_at
        inside = screen.panel(box, YELLOW if done else SLATE).inflate(-8, -6)
        _draw_line(screen, inside, "matching.pairs", self.pairs_counted, PAIR_POINTS, WHITE)
        colour = WHITE if self._rules.cleared else GREY
        _draw_line(screen, inside.move(0, 12), "matching.bonus", self.seconds_counted, POINTS_PER_SECOND_LEFT, colour)
        screen.fill(SLATE, Rect(inside.left, inside.top + 24, inside.width, 1))
        screen.text(screen.texts("matching.score"), (inside.left, inside.top + 33), SILVER, bold=True)
        figure = str(self.points_counted)
        screen.text(figure, (inside.right, inside.top + 30), YELLOW if done else WHITE, "right", bold=True, scale=2)


def _draw_line(screen: Screen, area: Rect, key: str, count: int, points_each: int, colour: Colour) -> None:
    screen.text(screen.texts(key), area.topleft, colour, width=area.width - 84)
    screen.text(f"{count} × {points_each}", (area.right - 34, area.top), GREY, "right")
    screen.text(str(count * points_each), area.topright, colour, "right")
