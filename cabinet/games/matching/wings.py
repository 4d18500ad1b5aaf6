"""Draws what stands beside the table, or above and below it: the owl, the moon, the ladder and each player's pile."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from cabinet.games.contract import countdown_seconds
from cabinet.games.matching.art import ornament
from cabinet.games.matching.cards import FLIP_TICKS
from cabinet.games.matching.effects import hop
from cabinet.games.matching.header import on_the_beat
from cabinet.games.matching.ladder import MAX_MULTIPLIER, RUNGS, Ladder
from cabinet.games.matching.layout import Layout
from cabinet.games.matching.owl import Mood, draw_onlooker
from cabinet.games.matching.piles import draw_pile
from cabinet.games.matching.rules import Matching
from cabinet.ui import font, palette
from cabinet.ui.owl import OWL_SIZE
from cabinet.ui.palette import DUSK, GREEN, GREY, INK, PINK, RED, SLATE, YELLOW, Colour
from cabinet.ui.pixels import blank
from cabinet.ui.screen import Point, Screen

GLAD_TICKS = 60
WINCE_TICKS = 30
OWL_ROOM_PIXELS = 48
LARGE_OWL_ROOM_PIXELS = 100
RUNG_SIZE = (23, 15)
METER_SIZE = (44, 38)
STRIP_METER_SIZE = (120, 20)


def draw_wings(screen: Screen, rules: Matching, layout: Layout, now: int) -> None:
    first, second = layout.wings
    if rules.players == 2:
        for player, wing in enumerate(layout.wings, 1):
            draw_pile(screen, rules, player, wing, layout.wings_beside, now)
    elif isinstance(rules, Ladder):
        draw_rungs(screen, rules, second, layout.wings_beside)
        _draw_owl(screen, rules, layout, _draw_chain(screen, rules, first, layout.wings_beside), now)
    else:
        _draw_owl(screen, rules, layout, first, now)
        _draw_moon(screen, rules, second, layout.wings_beside)


def _draw_owl(screen: Screen, rules: Matching, layout: Layout, wing: Rect, now: int) -> None:
    """Draw the owl. Where the cabinet shows none, its own logo or the picture deck's stands there."""
    room = min(wing.size)
    if room < OWL_ROOM_PIXELS:
        return
    if not screen.mascot:
        place = Rect((0, 0), (room - 12, room - 12)).move_to(center=wing.center)
        if not screen.logo(place) and (logo := screen.photos.logo):
            screen.picture(logo, logo.get_rect().fit(place))
        return
    scale = 2 if room >= LARGE_OWL_ROOM_PIXELS else 1
    feet = (wing.centerx, wing.centery + OWL_SIZE[1] * scale // 2)
    draw_onlooker(screen, feet, scale, _mood(rules, now), now, layout.grid.boxes[rules.hands[0].place].center)


def _mood(rules: Matching, now: int) -> Mood:
    hand = rules.hands[0]
    if rules.table.cleared or (rules.finds and now - rules.finds[-1].tick < GLAD_TICKS):
        return Mood.GLAD
    if rules.over or 0 <= now - hand.missed_at - FLIP_TICKS < WINCE_TICKS:
        return Mood.WINCING
    return Mood.ANXIOUS if rules.hurrying else Mood.WATCHING


def _draw_moon(screen: Screen, rules: Matching, wing: Rect, beside: bool) -> None:
    """Draw a moon that crosses the sky as the time goes, and in the last seconds their count in its place."""
    room = min(wing.size)
    if room < OWL_ROOM_PIXELS:
        return
    large = room >= LARGE_OWL_ROOM_PIXELS
    if rules.hurrying:
        colour, scale = YELLOW if on_the_beat(rules) else RED, 4 if large else 3
        seconds = str(countdown_seconds(rules.ticks_left))
        screen.heading(seconds, (wing.centerx, wing.centery - 7 * scale // 2), colour, scale=scale)
    elif screen.mascot:
        path = wing.inflate(-64, -64) if large else wing.inflate(-48, -48)
        rises, sets = (path.midtop, (path.centerx, wing.centery + 30)) if beside else (path.midleft, path.midright)
        moon = pygame.Vector2(rises).lerp(sets, rules.tick / rules.clock_ticks)
        screen.centre(ornament("moon", 3 if large else 2), (round(moon.x), round(moon.y)))


def draw_rungs(screen: Screen, rules: Ladder, wing: Rect, beside: bool) -> None:
    """Draw the tables as a ladder's rungs: green when cleared, and yellow for the one in play."""
    step = (0, -min(28, (wing.height - 12) // len(RUNGS))) if beside else (RUNG_SIZE[0] + 2, 0)
    screen.centre(_ladder_image(step, len(rules.tables), rules.table.cleared, screen.themed(DUSK)), wing.center)


@lru_cache(maxsize=2)
def _ladder_image(step: Point, current: int, cleared: bool, dull: Colour) -> Surface:
    boxes = [Rect((step[0] * rung, step[1] * rung), RUNG_SIZE) for rung in range(len(RUNGS))]
    whole = boxes[0].union(boxes[-1])
    if step[1]:
        rails = [Rect(left, whole.top - 5, 3, whole.height + 10) for left in (whole.left - 3, whole.right)]
    else:
        rails = [Rect(whole.left - 4, top, whole.width + 8, 2) for top in (whole.top - 2, whole.bottom)]
    bounds = rails[0].union(rails[1])
    image = blank(bounds.size)

    def slab(area: Rect, colour: Colour, shadow_pixels: int) -> Rect:
        area = area.move(-bounds.left, -bounds.top)
        image.fill(palette.darker(colour), area)
        return image.fill(colour, (area.topleft, (area.width, area.height - shadow_pixels)))

    for rail in rails:
        slab(rail, palette.BROWN, 1)
    for number, box in enumerate(boxes, max(1, current - len(RUNGS) + 1)):
        ground = GREEN if number < current + cleared else YELLOW if number == current else dull
        figure = font.lettering(str(number), GREY if ground == dull else INK, True)
        image.blit(figure, figure.get_rect(center=slab(box, ground, 2).center))
    return image


def _draw_chain(screen: Screen, rules: Ladder, wing: Rect, beside: bool) -> Rect:
    """Draw the next pair's multiplier with a pip for each step. Returns the room that is left in the wing."""
    box = Rect((0, 0), METER_SIZE if beside else STRIP_METER_SIZE)
    if beside:
        box.midbottom = (wing.centerx, wing.centery - 20 if screen.mascot else wing.centery + box.height // 2)
        box.y -= 20 if screen.mascot and wing.width >= LARGE_OWL_ROOM_PIXELS else 0
        rest = Rect(wing.left, box.bottom, wing.width, min(wing.bottom - box.bottom, 110))
        figure_at, pips = (box.centerx, box.top + 7), Rect(box.left + 5, box.bottom - 11, box.width - 9, 6)
    else:
        box.center = wing.center
        rest = Rect(wing.topleft, (box.left - wing.left, wing.height))
        figure_at, pips = (box.left + 22, box.top + 3), Rect(box.left + 42, box.top + 6, box.width - 48, 8)
    chained = rules.multiplier > 1
    lift = hop(rules.tick - rules.finds[-1].tick, 10) if chained else 0
    screen.panel(box, PINK if chained else SLATE)
    screen.heading(f"×{rules.multiplier}", (figure_at[0], figure_at[1] - lift), PINK if chained else GREY)
    pitch = pips.width // MAX_MULTIPLIER
    for pip in range(MAX_MULTIPLIER):
        colour = DUSK if pip >= rules.multiplier else PINK if chained else GREY
        screen.fill(colour, Rect(pips.left + pip * pitch, pips.top, pitch - 1, pips.height))
    return rest
