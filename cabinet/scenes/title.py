"""The title page: the owl before the moon, the cabinet's name or the event's, and how to begin."""

from pygame import Rect

from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import MARGIN, draw_footer, footer_layout
from cabinet.ui import font
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import CYAN, LIGHT_PURPLE, PINK, SILVER, WHITE, YELLOW, darker
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

_OWL_HEIGHT = 100
_NAME_HEIGHT = 50
_CALL_HEIGHT = 46
_HOP = (0, -1, -2, -3, -3, -3, -2, -1)
_HOP_EVERY_TICKS = 150


def draw_title(context: SceneContext, tick: int) -> None:
    screen = context.screen
    screen.backdrop()
    draw_footer(context, [(context.invitation()[0], "hint.play")])
    bottom = footer_layout(screen).bar.top
    gap = (bottom - _OWL_HEIGHT - _NAME_HEIGHT - _CALL_HEIGHT) // 4
    mascot = Rect(MARGIN, gap, screen.rect.width - 2 * MARGIN, _OWL_HEIGHT)
    name = Rect(MARGIN, mascot.bottom + gap, mascot.width, _NAME_HEIGHT)
    if screen.photos.logo and context.store.events.running:
        screen.picture(screen.photos.logo, screen.photos.logo.get_rect().fit(mascot))
    else:
        screen.centre(sprite("owl", "moon", 2), (mascot.centerx + 26, mascot.centery - 3))
        draw_owl(screen, (mascot.centerx, mascot.bottom - 2), 2)
    if title := context.store.settings.text("event.title"):
        _draw_event_name(screen, name, title)
    else:
        _draw_cabinet_name(screen, name, tick)
    _draw_call(context, Rect(MARGIN, name.bottom + gap, mascot.width, _CALL_HEIGHT))


def _draw_cabinet_name(screen: Screen, area: Rect, tick: int) -> None:
    """A wave runs along the letters now and then."""
    name = screen.texts("title.name")
    scale = max(1, min(4, area.width // font.measure(name, True)))
    x = area.centerx - font.measure(name, True) * scale // 2
    top = area.top + 32 - font.CAP_HEIGHT * scale
    for place, letter in enumerate(name):
        phase = (tick % _HOP_EVERY_TICKS - 30 - place * 4) // 2
        hop = _HOP[phase] if 0 <= phase < len(_HOP) else 0
        screen.heading(letter, (x, top + hop), YELLOW, "left", scale=scale)
        x += (font.measure(letter, True) + 1) * scale
    kind = screen.heading(" ".join(screen.texts("title.kind")), (area.centerx, area.top + 41), PINK, scale=1)
    for left in (kind.left - 38, kind.right + 8):
        screen.fill(CYAN, Rect(left, kind.top + 1, 30, 1))
        screen.fill(darker(CYAN), Rect(left + 4, kind.top + 4, 22, 1))


def _draw_event_name(screen: Screen, area: Rect, title: str) -> None:
    """As large as it will go."""
    for scale in (4, 3, 2, 1):
        lines = font.wrap(title, (area.width - 2) // scale, True)
        pitch = font.LINE_HEIGHT * scale
        whole_words = " ".join(lines).split() == title.split()
        if whole_words and len(lines) * pitch <= area.height:
            break
    top = area.centery - len(lines) * pitch // 2 + 2 * scale
    for number, line in enumerate(lines):
        screen.heading(line, (area.centerx, top + number * pitch), YELLOW, scale=scale)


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
