"""The title page: the owl before the moon or a logo, the name of the cabinet, pack or event, and how to begin."""

from pygame import Rect

from cabinet.scenes.context import SceneContext
from cabinet.scenes.long_titles import draw_long_title
from cabinet.scenes.page_frame import MARGIN, brand_name, draw_footer, footer_layout
from cabinet.ui import font
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import CYAN, LIGHT_PURPLE, PINK, SILVER, WHITE, YELLOW, darker
from cabinet.ui.screen import Hint, Screen
from cabinet.ui.sprites import sprite

_OWL_HEIGHT = 100
_NAME_HEIGHT = 50
_CALL_HEIGHT = 46
_HOP = (0, -1, -2, -3, -3, -3, -2, -1)
_HOP_EVERY_TICKS = 150


def attract_hints(context: SceneContext) -> list[Hint]:
    """Return the footer's hints for a page of attract mode."""
    return [(context.invitation()[0], "hint.play")]


def draw_title(context: SceneContext, tick: int) -> None:
    screen = context.screen
    screen.backdrop()
    draw_footer(context, attract_hints(context))
    gap = (footer_layout(screen).bar.top - _OWL_HEIGHT - _NAME_HEIGHT - _CALL_HEIGHT) // 4
    mascot = Rect(MARGIN, gap + 3, screen.rect.width - 2 * MARGIN, _OWL_HEIGHT)
    name = Rect(MARGIN, mascot.bottom + gap, mascot.width, _NAME_HEIGHT)
    call = Rect(MARGIN, name.bottom + gap, mascot.width, _CALL_HEIGHT)
    if screen.mascot:
        screen.centre(sprite("owl", "moon", 2), (mascot.centerx + 26, mascot.centery - 2))
        draw_owl(screen, (mascot.centerx, mascot.bottom - 2), 2)
    elif screen.logo(mascot) is None:
        name = name.union(mascot)
    if title := brand_name(context):
        draw_long_title(screen, name.inflate(0, gap), title)
    else:
        _draw_cabinet_name(screen, name.move_to(height=_NAME_HEIGHT).move_to(centery=name.centery), tick)
    _draw_call(context, call)


def _draw_cabinet_name(screen: Screen, area: Rect, tick: int) -> None:
    """Draw the cabinet's own name. A wave runs along its letters now and then."""
    name, texts_before = screen.texts("title.name"), len(screen.drawn_texts)
    scale = max(1, min(4, area.width // font.measure(name, True)))
    x = area.centerx - font.measure(name, True) * scale // 2
    top = area.top + 32 - font.CAP_HEIGHT * scale
    for place, letter in enumerate(name):
        phase = (tick % _HOP_EVERY_TICKS - 30 - place * 4) // 2
        hop = _HOP[phase] if 0 <= phase < len(_HOP) else 0
        screen.heading(letter, (x, top + hop), YELLOW, "left", scale=scale)
        x += (font.measure(letter, True) + 1) * scale
    kind = screen.heading(" ".join(screen.texts("title.kind")), (area.centerx, area.top + 41), PINK, scale=1)
    screen.drawn_texts[texts_before:] = [name, screen.texts("title.kind")]  # as words, for `look`
    for left in (kind.left - 38, kind.right + 8):
        screen.fill(CYAN, Rect(left, kind.top + 1, 30, 1))
        screen.fill(darker(CYAN), Rect(left + 4, kind.top + 4, 22, 1))


def _draw_call(context: SceneContext, area: Rect) -> None:
    screen, settings = context.screen, context.store.settings
    call = screen.texts(context.invitation()[1])
    screen.heading(call, (area.centerx, area.top + 3), WHITE if screen.blink() else CYAN, scale=1)
    if not context.free_play:
        screen.text(_price_list(context), (area.centerx, area.top + 15), SILVER, "centre")
    message = settings.text("event.subtitle" if context.store.events.running else "venue.message")
    screen.paragraph(message, Rect(area.left, area.bottom - 19, area.width, 19), LIGHT_PURPLE, middle=True)


def _price_list(context: SceneContext) -> str:
    settings, texts = context.store.settings, context.screen.texts
    price = texts("title.price", price=context.money(settings.number("credit.cents")))
    if not settings["bonus.credits"]:
        return price
    bonus = texts("title.bonus", price=context.money(settings.number("bonus.cents")), n=settings["bonus.credits"])
    return bonus if context.screen.tick // _HOP_EVERY_TICKS % 2 else price
