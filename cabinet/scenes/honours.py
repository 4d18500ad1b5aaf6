"""Attract mode's pages of honours: tonight's champion across the games, and who took whose crown."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from cabinet.games.game import Game
from cabinet.scenes.confetti import draw_confetti
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import draw_branded_page
from cabinet.scenes.score_words import ordinal
from cabinet.scenes.title import attract_hints
from cabinet.store.db.snapshot import BoardKey, Crown, Span
from cabinet.store.honours import Contender, contenders, crowns_taken
from cabinet.ui import font
from cabinet.ui.owl import OWL_SIZE, draw_owl
from cabinet.ui.palette import GREY, LIGHT_ORANGE, SILVER, WHITE, YELLOW, lighter
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

_MAX_GAMES_SHOWN = 3
_MAX_RUNNERS_UP = 2
_ROW_HEIGHT = 12
_CROWN_HEIGHT = 46
_CROWN_EVERY_TICKS = 24


def honour_pages(context: SceneContext) -> Iterator[Callable[[int], None]]:
    """Yield a way to draw each page that has something to tell, given the ticks since it opened."""
    scores, games = context.store.scores, [game.id for game in context.games()]
    span = Span.ALL_TIME if context.store.events.running else Span.TODAY
    if leaders := contenders(scores, games, span):
        yield partial(_draw_champion, context, leaders)
    if crowns := crowns_taken(scores, games):
        yield partial(_draw_crowns, context, crowns)


def _draw_page(context: SceneContext, heading: str) -> Rect:
    return draw_branded_page(context, context.screen.texts(heading), YELLOW, attract_hints(context))


def _draw_champion(context: SceneContext, leaders: Sequence[Contender], tick: int) -> None:
    screen, champion = context.screen, leaders[0]
    body = _draw_page(context, "honours.event" if context.store.events.running else "honours.tonight")
    draw_confetti(screen, body, tick, endless=True)
    places = sorted(champion.places.items(), key=lambda item: item[1])[:_MAX_GAMES_SHOWN]
    others = leaders[1 : 1 + _MAX_RUNNERS_UP]
    emblem_height = OWL_SIZE[1] + 14 if screen.mascot else 34
    panel_height = (len(places) + 1) * _ROW_HEIGHT + 9
    height = emblem_height + 34 + panel_height + 5 + len(others) * _ROW_HEIGHT
    x, y = body.centerx, body.centery - height // 2 + emblem_height
    if screen.mascot:
        draw_owl(screen, (x, y))
        screen.centre(sprite("owl", "crown", 2), (x, y - OWL_SIZE[1] - 3 - tick // 20 % 2))
    else:
        screen.centre(sprite("owl", "crown", 4), (x, y - 16 - tick // 20 % 2))
    screen.heading(champion.name, (x, y + 8), YELLOW, width=body.width, scale=3)
    inside = screen.panel(Rect(x - 84, y + 34, 168, panel_height), YELLOW).inflate(-8, 0)
    y = inside.top + 3
    for game, place in places:
        screen.text(screen.texts(f"{game}.title"), (inside.left, y), lighter(context.catalogue[game].colour), bold=True)
        screen.text(ordinal(screen.texts, place), (inside.right, y), WHITE, "right", bold=True)
        y += _ROW_HEIGHT
    screen.text(f"★ {champion.stars}", (x, y), YELLOW, "centre", bold=True)
    y = inside.bottom + 10
    for place, (other, colour) in enumerate(zip(others, (WHITE, LIGHT_ORANGE), strict=False), 2):
        screen.text(f"{place}  {other.name}", (inside.left, y), colour, bold=True)
        screen.text(f"★ {other.stars}", (inside.right, y), SILVER, "right")
        y += _ROW_HEIGHT


def _draw_crowns(context: SceneContext, crowns: Sequence[tuple[BoardKey, Crown]], tick: int) -> None:
    body = _draw_page(context, "honours.crowns")
    crowns = crowns[: body.height // _CROWN_HEIGHT]
    first = Rect(0, body.centery - len(crowns) * _CROWN_HEIGHT // 2, min(body.width, 264), _CROWN_HEIGHT - 2)
    for number, ((game, _), crown) in enumerate(crowns[: tick // _CROWN_EVERY_TICKS + 1]):
        area = first.move_to(centerx=body.centerx).move(0, number * _CROWN_HEIGHT)
        inside = context.screen.panel(area, context.catalogue[game].colour).inflate(-4, 0)
        _draw_crown(context.screen, inside, context.catalogue[game], crown)


def _draw_crown(screen: Screen, area: Rect, game: Game[Any], crown: Crown) -> None:
    screen.put(sprite("owl", "crown", 2), (area.left, area.top + 4))
    left, top = area.left + 27, area.top + 3
    points = screen.text(str(crown.winner.points), (area.right, top), YELLOW, "right", bold=True)
    screen.text(crown.winner.name, (left, top), YELLOW, bold=True, width=points.left - left - 3)
    screen.text(screen.texts("honours.took", name=crown.loser.name), (left, top + font.LINE_HEIGHT), WHITE)
    screen.text(screen.texts(f"{game.id}.title"), (left, top + 2 * font.LINE_HEIGHT), lighter(game.colour))
    screen.text(str(crown.loser.points), (area.right, top + 2 * font.LINE_HEIGHT), GREY, "right")
