"""The parts that the player's screens share: heading, hints, credits, and the box that interrupts."""

from collections.abc import Sequence

from pygame import Rect

from cabinet.scenes.context import SceneContext
from cabinet.ui.hints import ROW_HEIGHT
from cabinet.ui.palette import GREEN, INK, ORANGE, RED, SILVER, WHITE, YELLOW, Colour
from cabinet.ui.screen import Hint, Screen

HEADING_HEIGHT = 28
MARGIN = 6
CREDITS_WIDTH = 84


def draw_page(context: SceneContext, heading: str, colour: Colour, hints: Sequence[Hint]) -> Rect:
    """Backdrop, heading and footer. Returns the room between them."""
    screen = context.screen
    screen.backdrop()
    screen.heading(heading, (screen.rect.centerx, 8), colour, width=screen.rect.width - 2 * MARGIN)
    bottom = draw_footer(context, hints)
    return Rect(MARGIN, HEADING_HEIGHT, screen.rect.width - 2 * MARGIN, bottom - HEADING_HEIGHT - 2)


def draw_footer(context: SceneContext, hints: Sequence[Hint]) -> int:
    """Hints and credits: side by side in landscape, one above the other in portrait. Returns its top."""
    screen = context.screen
    width, height = screen.size
    rows = 2 if screen.portrait else 1
    bar = Rect(0, height - rows * ROW_HEIGHT, width, rows * ROW_HEIGHT)
    screen.fill(INK, bar)
    credits = Rect(0, height - ROW_HEIGHT, width, ROW_HEIGHT)
    if not screen.portrait:
        credits.left, credits.width = width - CREDITS_WIDTH, CREDITS_WIDTH
    if hints:
        screen.hints(hints, Rect(2, bar.top, width - 4 - (0 if screen.portrait else CREDITS_WIDTH), ROW_HEIGHT))
    _draw_credits(context, credits)
    return bar.top


def _draw_credits(context: SceneContext, area: Rect) -> None:
    screen, at = context.screen, (area.centerx, area.top + 3)
    if not context.store.takes_money:
        screen.text(screen.texts("credits.no_coins"), at, ORANGE, "centre", width=area.width)
    elif context.free_play:
        screen.text(screen.texts("credits.free"), at, GREEN, "centre", width=area.width)
    else:
        screen.text(
            credits_held(context), at, YELLOW if context.store.ledger.credits else SILVER, "centre", width=area.width
        )


def credits_held(context: SceneContext) -> str:
    """With a part-credit as a share of the next one, so that no coin seems to have vanished."""
    ledger = context.store.ledger
    hundredths = max(1, ledger.part_cents * 100 // int(context.store.settings["credit.cents"]))
    share = f"{context.screen.texts('money.point')}{hundredths:02}".rstrip("0") if ledger.part_cents else ""
    return context.screen.texts("credits.held", n=f"{ledger.credits}{share}")


def draw_countdown(screen: Screen, question: str, answer: str, seconds: int) -> None:
    box = Rect(0, 0, 196, 78)
    box.center = screen.rect.center
    inside = screen.panel(box, RED)
    screen.heading(question, (inside.centerx, inside.top + 5), WHITE, width=inside.width, scale=1)
    screen.heading(str(seconds), (inside.centerx, inside.top + 19), RED, scale=3)
    screen.paragraph(answer, Rect(inside.left, inside.top + 47, inside.width, 20), middle=True)
