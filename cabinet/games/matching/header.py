"""The strip above the table: the score, the pairs found, the score to beat, the time bar and the time box."""

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND, countdown_seconds
from cabinet.games.matching.art import ornament
from cabinet.games.matching.rules import GAME_SECONDS, GAME_TICKS, HURRY_SECONDS, PAIR_POINTS, Matching
from cabinet.ui import palette
from cabinet.ui.palette import CYAN, DARK_RED, DUSK, INK, NIGHT, RED, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.screen import Screen

HEADER_HEIGHT = 22
SCORE_WIDTH = 68
TIME_WIDTH = 52
BAR_HEIGHT = 8
BEAT_TICKS = 14  # the start of each of the last seconds
ROLL_POINTS_PER_TICK = 10


def on_the_beat(rules: Matching) -> bool:
    return rules.hurrying and -rules.ticks_left % TICKS_PER_SECOND < BEAT_TICKS


def draw_header(screen: Screen, rules: Matching) -> None:
    width = screen.size[0]
    score_box = Rect(1, 0, SCORE_WIDTH, HEADER_HEIGHT)
    time_box = Rect(width - TIME_WIDTH - 1, 0, TIME_WIDTH, HEADER_HEIGHT)
    middle = Rect(score_box.right + 3, 2, time_box.left - score_box.right - 6, HEADER_HEIGHT - 3)
    screen.panel(score_box)
    screen.text(str(_rolling_score(rules)), (score_box.centerx, 4), YELLOW, "centre", bold=True, scale=2)
    _draw_counts(screen, rules, middle)
    draw_time_bar(screen, rules, Rect(middle.left, middle.bottom - BAR_HEIGHT, middle.width, BAR_HEIGHT))
    _draw_time_box(screen, rules, time_box)


def _rolling_score(rules: Matching) -> int:
    age = rules.tick - max(rules.found_at.values(), default=-GAME_TICKS)
    return rules.score - max(0, PAIR_POINTS - (age + 1) * ROLL_POINTS_PER_TICK)


def _draw_counts(screen: Screen, rules: Matching, area: Rect) -> None:
    screen.put(ornament("pair"), area.topleft)
    screen.text(f"{len(rules.found_at)}/{rules.size.pairs}", (area.left + 10, area.top), WHITE)
    if screen.best:
        colour = YELLOW if rules.score > screen.best else SILVER
        figure = screen.text(str(max(screen.best, rules.score)), area.topright, colour, "right")
        screen.put(ornament("best"), (figure.left - 10, area.top))


def draw_time_bar(screen: Screen, rules: Matching, area: Rect) -> None:
    colour = RED if rules.hurrying else CYAN
    screen.fill(DARK_RED if rules.hurrying else SLATE, area)
    track = area.inflate(-2, -2)
    screen.fill(INK, track)
    bar = Rect(track.topleft, (-(-track.width * rules.ticks_left // GAME_TICKS), track.height))
    screen.fill(colour, bar)
    screen.fill(palette.lighter(colour), Rect(bar.topleft, (bar.width, 1)))
    screen.fill(palette.darker(colour), Rect(bar.left, bar.bottom - 1, bar.width, 1))
    screen.fill(DUSK, Rect(track.left + track.width * HURRY_SECONDS // GAME_SECONDS, track.top, 1, track.height))


def _draw_time_box(screen: Screen, rules: Matching, box: Rect) -> None:
    beat = on_the_beat(rules)
    screen.panel(box, *((RED, DARK_RED) if rules.hurrying else (SLATE, NIGHT)))
    rattle = (-1, 1)[rules.tick // 2 % 2] if beat else 0
    screen.centre(ornament("clock"), (box.left + 10 + rattle, box.centery))
    seconds = countdown_seconds(rules.ticks_left)
    screen.text(str(seconds), (box.right - 5, 4), YELLOW if beat else WHITE, "right", bold=True, scale=2)
