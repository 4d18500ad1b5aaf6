"""The QR code that joins a phone to the cabinet's hotspot, in attract mode and in the service menu."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from pygame import Rect, Surface

from cabinet.network_status import LinkState
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import draw_branded_page, page_body
from cabinet.scenes.qr_code import on_card
from cabinet.scenes.title import attract_hints
from cabinet.store.network_settings import WifiLogin
from cabinet.ui import font
from cabinet.ui.palette import CYAN, SILVER, WHITE, YELLOW
from cabinet.ui.screen import Screen

_MAX_CODE_SIDE = 128
_FRAME = 5
_LINE_PITCH = 12

_card = lru_cache(maxsize=1)(on_card)


def hotspot_pages(context: SceneContext) -> Iterator[Callable[[int], None]]:
    """Yield a way to draw attract mode's page, if the hotspot is up and leads to the boards."""
    network = context.network.latest
    if network.link.state is LinkState.HOTSPOT and network.hotspot_code and context.phones.address:
        yield partial(_draw_page, context, network.settings.hotspot, network.hotspot_code)


def _draw_page(context: SceneContext, login: WifiLogin, code: Surface, tick: int) -> None:
    screen = context.screen
    draw_branded_page(context, screen.texts("network.join.heading"), YELLOW, attract_hints(context))
    draw_hotspot_login(screen, page_body(screen), login, code, screen.texts("network.join.scan"))


def draw_hotspot_login(screen: Screen, area: Rect, login: WifiLogin, code: Surface | None, lead: str = "") -> None:
    """Draw the code above the name and the password, which are for a phone that cannot scan."""
    lines = [(lead, WHITE)] * bool(lead) + [(font.shorten(login.name, area.width), CYAN)]
    lines += [(line, SILVER) for line in font.wrap(login.password, area.width)]
    words_height = len(lines) * _LINE_PITCH + _FRAME
    side = min(_MAX_CODE_SIDE, area.height - words_height - 2 * _FRAME - 4) if code else 0
    frame = Rect(0, 0, side, side).inflate(2 * _FRAME, 2 * _FRAME)
    frame.midtop = area.centerx, area.centery - (frame.height + words_height) // 2 + 1
    if code:
        screen.panel(frame, CYAN)
        screen.centre(_card(code, side), frame.center)
    for place, (line, colour) in enumerate(lines):
        screen.text(line, (area.centerx, frame.bottom + _FRAME + place * _LINE_PITCH), colour, "centre")
