"""Attract mode's page with the address of the boards on phones, as a QR code and in words."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect, Surface

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import draw_branded_page, page_body
from cabinet.scenes.qr_code import on_card
from cabinet.scenes.title import attract_hints
from cabinet.ui.palette import CYAN, SILVER, WHITE, YELLOW

ADDRESS_TICKS = 10 * TICKS_PER_SECOND  # long enough to find a phone and open its camera
_MAX_CODE_SIDE = 128
_WORDS_HEIGHT = 44
_FRAME = 5


def address_pages(context: SceneContext) -> Iterator[Callable[[int], None]]:
    """Yield a way to draw the page, if phones can reach the boards."""
    phones = context.phones
    if phones.address_code:
        side = min(_MAX_CODE_SIDE, page_body(context.screen).height - _WORDS_HEIGHT - 2 * _FRAME)
        yield partial(_draw, context, phones.address.removeprefix("http://"), on_card(phones.address_code, side))


def _draw(context: SceneContext, address: str, card: Surface, tick: int) -> None:
    screen, texts = context.screen, context.screen.texts
    body = draw_branded_page(context, texts("phones.heading"), YELLOW, attract_hints(context))
    frame = card.get_rect().inflate(2 * _FRAME, 2 * _FRAME)
    frame.midtop = body.centerx, body.centery - (frame.height + _WORDS_HEIGHT) // 2 + 3
    screen.panel(frame, CYAN)
    screen.centre(card, frame.center)
    words = Rect(body.left, frame.bottom + 5, body.width, _WORDS_HEIGHT)
    screen.text(texts("phones.scan"), words.midtop, WHITE, "centre")
    screen.text(address, (words.centerx, words.top + 12), CYAN, "centre")
    screen.text(texts("phones.television", address=f"{address}/tv"), (words.centerx, words.top + 24), SILVER, "centre")
