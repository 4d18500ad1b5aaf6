"""The strip above the table: the scores, the pairs found, the score to beat and the time."""

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND, countdown_seconds
from cabinet.games.matching.art import ornament
from cabinet.games.matching.ladder import Ladder
from cabinet.games.matching.rules import Matching
from cabinet.ui import palette
from cabinet.ui.palette import CYAN, DARK_RED, DUSK, GREEN, GREY, INK, NIGHT, PURPLE, RED, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.players import PLAYER_COLOURS, player_badge
from cabinet.ui.screen import Screen

SCORE_WIDTH = 68
LADDER_SCORE_WIDTH = 82
PAIRS_WIDTH = 52
TIME_WIDTH = 52
BAR_HEIGHT = 8
BEAT_TICKS = 14  # the start of each of the last seconds
ROLL_TICKS = 10
REFILL_TICKS = 40


def on_the_beat(rules: Matching) -> bool:
    return rules.hurrying and not rules.over and -rules.ticks_left % TICKS_PER_SECOND < BEAT_TICKS


def draw_header(screen: Screen, rules: Matching, area: Rect, now: int) -> None:
    if rules.players == 2:
        _draw_for_two(screen, rules, area)
        return
    left, middle, right = _split(area, LADDER_SCORE_WIDTH if rules.mode == Ladder.mode else SCORE_WIDTH, TIME_WIDTH)
    score = _rolling_score(rules, now)
    screen.panel(left)
    screen.text(str(score), (left.centerx, left.top + 4), YELLOW, "centre", bold=True, scale=2)
    _draw_counts(screen, rules, score, middle)
    draw_time_bar(screen, rules, _bar_in(middle))
    _draw_time_box(screen, rules, right)


def _split(area: Rect, left_width: int, right_width: int) -> tuple[Rect, Rect, Rect]:
    left = Rect(area.left + 1, area.top, left_width, area.height)
    right = Rect(area.right - right_width - 1, area.top, right_width, area.height)
    return left, Rect(left.right + 3, area.top + 2, right.left - left.right - 6, area.height - 3), right


def _bar_in(area: Rect) -> Rect:
    return Rect(area.left, area.bottom - BAR_HEIGHT, area.width, BAR_HEIGHT)


def _rolling_score(rules: Matching, now: int) -> int:
    if not rules.finds:
        return 0
    last = rules.finds[-1]
    return rules.pair_points() - last.points * max(0, ROLL_TICKS - 1 - (now - last.tick)) // ROLL_TICKS


def _shown_ticks_left(rules: Matching) -> int:
    """Return the time left as the player sees it: the time for a cleared table of the ladder runs in gradually."""
    if not (isinstance(rules, Ladder) and rules.table.cleared):
        return rules.ticks_left
    to_come = max(0, REFILL_TICKS - (rules.tick - rules.finds[-1].tick))
    return rules.ticks_left - rules.rung.extra_seconds * TICKS_PER_SECOND * to_come // REFILL_TICKS


def _draw_counts(screen: Screen, rules: Matching, score: int, area: Rect) -> None:
    screen.put(ornament("pair"), area.topleft)
    screen.text(f"{len(rules.table.found)}/{rules.table.size.pairs}", (area.left + 10, area.top), WHITE)
    if screen.best:
        figure = screen.text(
            str(max(screen.best, score)), area.topright, YELLOW if score > screen.best else SILVER, "right"
        )
        screen.put(ornament("best"), (figure.left - 10, area.top))


def draw_time_bar(screen: Screen, rules: Matching, area: Rect) -> None:
    calm = GREEN if rules.table.cleared else PURPLE if rules.players == 2 else CYAN  # cyan is player 2's
    colour = RED if rules.hurrying else calm
    screen.fill(DARK_RED if rules.hurrying else SLATE, area)
    track = area.inflate(-2, -2)
    screen.fill(INK, track)
    bar = Rect(track.topleft, (-(-track.width * _shown_ticks_left(rules) // rules.clock_ticks), track.height))
    screen.fill(colour, bar)
    screen.fill(palette.lighter(colour), Rect(bar.topleft, (bar.width, 1)))
    screen.fill(palette.darker(colour), Rect(bar.left, bar.bottom - 1, bar.width, 1))
    hurry_from = track.width * rules.hurry_seconds * TICKS_PER_SECOND // rules.clock_ticks
    screen.fill(DUSK, Rect(track.left + hurry_from, track.top, 1, track.height))


def _draw_time_box(screen: Screen, rules: Matching, box: Rect) -> None:
    beat = on_the_beat(rules)
    screen.panel(box, *((RED, DARK_RED) if rules.hurrying else (GREEN if rules.table.cleared else SLATE, NIGHT)))
    seconds = countdown_seconds(_shown_ticks_left(rules))
    if seconds < 100:
        rattle = (-1, 1)[rules.tick // 2 % 2] if beat else 0
        screen.centre(ornament("clock"), (box.left + 10 + rattle, box.centery))
    screen.text(str(seconds), (box.right - 5, box.top + 4), YELLOW if beat else WHITE, "right", bold=True, scale=2)


def _draw_for_two(screen: Screen, rules: Matching, area: Rect) -> None:
    left, middle, right = _split(area, PAIRS_WIDTH, PAIRS_WIDTH)
    playing = [hand.player for hand in rules.hands]
    for player, box in ((1, left), (2, right)):
        colour = PLAYER_COLOURS[player]
        screen.panel(box, colour if player in playing else SLATE)
        screen.centre(player_badge(player), (box.left + 10, box.centery))
        count = str(rules.pairs_of(player))
        screen.text(count, (box.right - 5, box.top + 4), colour, "right", bold=True, scale=2)
    if len(playing) == 1 and not rules.over:
        words = screen.texts("matching.turn", player=rules.turn)
        screen.text(
            words, (middle.centerx, middle.top + 1), PLAYER_COLOURS[rules.turn], "centre", width=middle.width, bold=True
        )
    else:
        screen.text(f"{len(rules.table.found)}/{rules.table.size.pairs}", (middle.left + 10, middle.top), GREY)
        screen.put(ornament("pair"), middle.topleft)
        seconds = str(countdown_seconds(rules.ticks_left))
        screen.text(seconds, middle.topright, RED if rules.hurrying else WHITE, "right", bold=True)
    draw_time_bar(screen, rules, _bar_in(middle))
