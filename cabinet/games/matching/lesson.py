"""How to play: a row of cards, played from a script under the real rules of the chosen mode."""

from typing import NamedTuple

from pygame import Rect, Surface

from cabinet.games.contract import A, Inputs, Options, on_side
from cabinet.games.dice import Dice
from cabinet.games.matching.cards import choose_faces
from cabinet.games.matching.ladder import MAX_MULTIPLIER, Ladder
from cabinet.games.matching.layout import grid_for
from cabinet.games.matching.modes import new_rules
from cabinet.games.matching.rules import GAME_SECONDS, PAIR_POINTS, POINTS_PER_SECOND_LEFT, Classic, Matching
from cabinet.games.matching.sizes import Size
from cabinet.games.matching.table import MISMATCH_TICKS, Table
from cabinet.games.matching.table_view import DEAL_TICKS, TableView
from cabinet.games.matching.versus import AtOnce, ByTurns
from cabinet.ui import font
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import SILVER, WHITE
from cabinet.ui.screen import Screen

LOOP_TICKS = 500
AIM_TICKS = 22  # the cursor arrives this long before the press
PRESS_TICKS = 14
FACES_SEED = 2763  # of the built-in faces, it picks three bright ones
MAX_PITCH_PIXELS = 46
MAX_LOGO_HEIGHT = 64
MAX_LINES = 3
GAP = 6


class Press(NamedTuple):
    tick: int
    place: int
    hand: int = 0


class Lesson(NamedTuple):
    key: str  # of its texts `subtitle` and `points`
    cards: tuple[int, ...]
    presses: tuple[Press, ...]


def _presses(*presses: tuple[int, ...]) -> tuple[Press, ...]:
    return tuple(Press(*press) for press in presses)


LESSONS: dict[type[Matching], Lesson] = {
    Classic: Lesson("matching", (0, 1, 0, 1), _presses((40, 0), (95, 1), (200, 2), (255, 0), (335, 1), (390, 3))),
    Ladder: Lesson(
        "matching.ladder", (0, 0, 1, 2, 1, 2), _presses((40, 0), (90, 1), (165, 2), (215, 4), (290, 3), (340, 5))
    ),
    AtOnce: Lesson(
        "matching.at_once",
        (0, 0, 1, 2, 1, 2),
        _presses((40, 0), (55, 5, 1), (95, 4, 1), (110, 1), (200, 3, 1), (235, 2), (250, 5, 1), (320, 4)),
    ),
    ByTurns: Lesson(
        "matching.by_turns",
        (0, 1, 0, 2, 1, 2),
        _presses((30, 0), (75, 1), (175, 2), (215, 0), (275, 4), (315, 1), (375, 3), (415, 5)),
    ),
}


def draw_lesson(screen: Screen, area: Rect, options: Options, tick: int) -> None:
    rules = new_rules(0, options)
    lesson, texts = LESSONS[type(rules)], screen.texts
    figures = {"seconds": GAME_SECONDS, "pair": PAIR_POINTS, "second": POINTS_PER_SECOND_LEFT, "most": MAX_MULTIPLIER}
    subtitle = str(options["matching.subtitle"]).strip() or texts(f"{lesson.key}.subtitle", **figures)
    points = texts(f"{lesson.key}.points", **figures)
    above, below = _height_of(subtitle, area.width), _height_of(points, area.width)
    logo = screen.photos.logo
    max_height = MAX_PITCH_PIXELS + 2 * GAP + (MAX_LOGO_HEIGHT if logo else 2 * GAP)
    space = Rect(area.left, 0, area.width, min(max_height, area.height - above - below - 2 * GAP - 4))
    space.top = area.centery - (space.height + below - above) // 2
    screen.paragraph(subtitle, Rect(area.left, space.top - GAP - above, area.width, above), WHITE)
    screen.paragraph(points, Rect(area.left, space.bottom + GAP, area.width, below), SILVER)
    _draw_cards(screen, _draw_logo(screen, logo, space) if logo else space, rules, lesson, tick % LOOP_TICKS)


def _height_of(words: str, width: int) -> int:
    return (min(MAX_LINES, len(font.wrap(words, width))) - 1) * font.LINE_HEIGHT + font.CAP_HEIGHT


def _draw_logo(screen: Screen, logo: Surface, space: Rect) -> Rect:
    """Draw the logo above the cards if there is the height, or else beside them. Returns the room left for them."""
    if space.height >= 2 * MAX_PITCH_PIXELS:
        rest = Rect(space.left, space.bottom - MAX_PITCH_PIXELS - GAP, space.width, MAX_PITCH_PIXELS + GAP)
        room = Rect(space.topleft, (space.width, rest.top - space.top - GAP))
    else:
        room = Rect(space.topleft, (space.width * 2 // 5, space.height))
        rest = Rect(room.right + GAP, space.top, space.width - room.width - GAP, space.height)
    screen.picture(logo, logo.get_rect().fit(room))
    return rest


def _draw_cards(screen: Screen, area: Rect, rules: Matching, lesson: Lesson, tick: int) -> None:
    _play_until(rules, lesson, tick)
    size = rules.table.size
    grid = grid_for(size, min(MAX_PITCH_PIXELS, (area.width + 4) // size.columns, area.height - 4), area.center)
    TableView(screen, rules, grid, tick, choose_faces(FACES_SEED, size.pairs, screen.photos)).draw()
    control = icon(Icon.TAP, 2) if screen.touch and rules.takes_touch else icon(Icon.A)
    for press in lesson.presses:
        if abs(tick - press.tick) < PRESS_TICKS:
            screen.centre(control, grid.boxes[press.place].move(0, -2).midbottom)


def _play_until(rules: Matching, lesson: Lesson, tick: int) -> None:
    """Deal the lesson's cards and play its script. The clock jumps over the ticks on which nothing happens."""
    rules.table = Table(Size(len(lesson.cards), 1), Dice(0), -DEAL_TICKS)
    rules.table.cards = list(lesson.cards)
    for hand, place in zip(rules.hands, (0, len(lesson.cards) - 1), strict=False):
        hand.place = place
    pressed = {press.tick: press for press in lesson.presses}
    for at in sorted({*pressed, *(at + MISMATCH_TICKS for at in pressed)}):
        if at > tick or rules.table.cleared:
            break
        rules.tick = at - 1
        if press := pressed.get(at):
            rules.hands[press.hand].place = press.place
        rules.step(Inputs(pressed=on_side(A, press.hand + 1) if press else 0))
    for press in lesson.presses:
        if 0 < press.tick - tick <= AIM_TICKS:
            rules.hands[press.hand].place = press.place
