"""How to play, shown and not told: four cards under the real rules, with a mismatch and then two pairs."""

from pygame import Rect, Surface

from cabinet.games.contract import LEFT, RIGHT, A, Inputs, Options
from cabinet.games.matching.cards import Face
from cabinet.games.matching.rules import GAME_SECONDS, MISMATCH_TICKS, PAIR_POINTS, POINTS_PER_SECOND_LEFT, Matching
from cabinet.games.matching.table_view import DEAL_TICKS, draw_table, lay_out
from cabinet.ui import font
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import SILVER, WHITE
from cabinet.ui.screen import Screen

CARDS = (0, 1, 0, 1)
FACES = ("owl", "moon")
SCRIPT = (
    *((40, A), (70, RIGHT), (95, A), (95 + MISMATCH_TICKS, 0)),
    *((175, RIGHT), (200, A), (230, LEFT), (245, LEFT), (270, A)),
    *((330, RIGHT), (350, A), (375, RIGHT), (390, RIGHT), (410, A)),
)
LOOP_TICKS = 500
PRESS_TICKS = 14
MOST_PITCH_PIXELS = 46
MOST_LOGO_HEIGHT = 64
SUBTITLE_LINES = 3
GAP = 6


def draw_lesson(screen: Screen, area: Rect, options: Options, tick: int) -> None:
    texts = screen.texts
    subtitle = str(options["matching.subtitle"]).strip() or texts("matching.subtitle", seconds=GAME_SECONDS)
    points = texts("matching.points", pair=PAIR_POINTS, second=POINTS_PER_SECOND_LEFT)
    above, below = _height_of(subtitle, area.width), _height_of(points, area.width)
    logo = screen.photos.logo
    most_stage = MOST_PITCH_PIXELS + 2 * GAP + (MOST_LOGO_HEIGHT if logo else 2 * GAP)
    stage = Rect(area.left, 0, area.width, min(most_stage, area.height - above - below - 2 * GAP - 4))
    stage.top = area.centery - (stage.height + below - above) // 2
    screen.paragraph(subtitle, Rect(area.left, stage.top - GAP - above, area.width, above), WHITE)
    screen.paragraph(points, Rect(area.left, stage.bottom + GAP, area.width, below), SILVER)
    _draw_cards(screen, _draw_logo(screen, logo, stage) if logo else stage, tick % LOOP_TICKS)


def _height_of(words: str, width: int) -> int:
    return (min(SUBTITLE_LINES, len(font.wrap(words, width))) - 1) * font.LINE_HEIGHT + font.CAP_HEIGHT


def _draw_logo(screen: Screen, logo: Surface, stage: Rect) -> Rect:
    """Above the cards if there is the height for it, or else beside them. Returns what is left for them."""
    if stage.height >= 2 * MOST_PITCH_PIXELS:
        rest = Rect(stage.left, stage.bottom - MOST_PITCH_PIXELS - GAP, stage.width, MOST_PITCH_PIXELS + GAP)
        room = Rect(stage.topleft, (stage.width, rest.top - stage.top - GAP))
    else:
        room = Rect(stage.topleft, (stage.width * 2 // 5, stage.height))
        rest = Rect(room.right + GAP, stage.top, stage.width - room.width - GAP, stage.height)
    screen.picture(logo, logo.get_rect().fit(room))
    return rest


def _draw_cards(screen: Screen, area: Rect, tick: int) -> None:
    rules = _played_until(tick)
    pitch = min(MOST_PITCH_PIXELS, (area.width - 4) // len(CARDS), area.height - 4)
    grid = lay_out(rules.size, pitch, area.center)
    faces: list[Face] = [*screen.photos.faces[: len(FACES)], *FACES]
    draw_table(screen, rules, faces, grid)
    if any(control == A and abs(tick - at) < PRESS_TICKS for at, control in SCRIPT):
        screen.centre(icon(Icon.A), grid.boxes[rules.place].midbottom)


def _played_until(tick: int) -> Matching:
    """Nothing happens between the script's ticks, so the clock jumps from one to the next."""
    rules = Matching(0, {"matching.deck": f"{len(CARDS)}x1"})
    rules.cards = list(CARDS)
    for at, control in SCRIPT:
        if at <= tick:
            rules.tick = DEAL_TICKS + at - 1
            rules.step(Inputs(pressed=control))
    rules.tick = DEAL_TICKS + tick
    return rules
