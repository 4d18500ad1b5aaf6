"""Draws a race: a board, a tray and a card for each player, and on a wide screen the owl between them."""

from functools import lru_cache

from pygame import Rect, Surface

from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.codes import PLACES
from cabinet.games.logic.commentary import warning
from cabinet.games.logic.guesser import Guesser
from cabinet.games.logic.guesser_view import draw_board, draw_status
from cabinet.games.logic.outcome import draw_outcome, outcome
from cabinet.games.logic.outro import LogicOutro
from cabinet.games.logic.pieces import Mood
from cabinet.games.logic.preview import draw_preview
from cabinet.games.logic.race import Race, best_blacks
from cabinet.games.logic.race_layout import Side, race_layout
from cabinet.games.logic.tray import NO, YES
from cabinet.games.logic.tray_view import draw_tray
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, GREY, INK, LIGHT_RED, RED, WHITE, Colour, lighter
from cabinet.ui.pixels import blank
from cabinet.ui.players import PLAYER_COLOURS, PLAYER_SWAPS, player_badge
from cabinet.ui.screen import Point, Screen

_TRACKS_WIDTH, _TRACKS_TOP = 44, 30


class RaceView:
    def __init__(self, rules: Race) -> None:
        self._rules = rules

    def draw(self, screen: Screen) -> None:
        rules = self._rules
        screen.backdrop()
        for guesser, side in zip(rules.guessers, race_layout(screen.size).sides, strict=True):
            self._draw_board(screen, side, guesser, None)
            _draw_controls(screen, side, guesser)
        self._draw_middle(screen, Mood.ALARMED if rules.urgent else Mood.WATCHING, rules.tick)
        aided = any(guesser.has_aids for guesser in rules.guessers)
        aids = [(Icon.B, "logic.hint.delete_or_again"), (Icon.START, "logic.hint.cross")]
        basics = [(Icon.STICK, "logic.hint.move"), (Icon.A, "logic.hint.pick"), (Icon.B, "logic.hint.delete")]
        screen.hints(aids if aided else basics)

    def draw_ending(self, screen: Screen, age: int) -> Point:
        """Draw the finale at a tick of the timetable in `reveal`. Returns the top of the winner's panel."""
        rules, sides = self._rules, race_layout(screen.size).sides
        told = age >= reveal.OPEN_TICKS
        for guesser, side in zip(rules.guessers, sides, strict=True):
            self._draw_board(screen, side, guesser, age)
            if told and rules.winner != 3 - guesser.round.player:
                result = outcome(rules, screen.texts)._replace(figures=[])
                box = side.card.union(side.tray.box)
                draw_outcome(screen, box, result, age - reveal.OPEN_TICKS)
                if rules.winner and screen.portrait:  # the panel is tall, and too narrow for large letters
                    screen.centre(pieces.ornament("crown", scale=3), (box.centerx, box.centery - 38))
                    screen.centre(player_badge(rules.winner, 3), (box.centerx, box.centery + 38))
            else:
                _draw_controls(screen, side, guesser)
        self._draw_middle(screen, (Mood.GLAD if rules.winner else Mood.SORRY) if told else Mood.ALARMED, age)
        side = sides[rules.winner == 2]
        return side.card.union(side.tray.box).midtop

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        draw_preview(screen, area, self._rules.guessers[self._rules.winner == 2])

    def outro(self) -> LogicOutro:
        return LogicOutro(self._rules)

    def _draw_board(self, screen: Screen, side: Side, guesser: Guesser, ending_age: int | None) -> None:
        draw_board(screen, side.board, side.board_at, guesser, PLAYER_COLOURS[guesser.round.player], ending_age)
        draw_status(screen, side.board.beside_lid(side.board_at), guesser, self._rules.ticks_left)
        if side.perch:
            won, close = self._rules.winner == guesser.round.player, best_blacks(guesser) == PLACES - 1
            mood = Mood.ALARMED if close else Mood.WATCHING
            if ending_age is not None and ending_age >= reveal.OPEN_TICKS:
                mood = Mood.GLAD if won else Mood.SORRY
            pieces.draw_owl(screen, side.card.move(0, 2).midtop, mood, screen.tick + 70 * guesser.round.player, (-1, 0))

    def _draw_middle(self, screen: Screen, mood: Mood, tick: int) -> None:
        """Draw a track for each player, whose badge climbs to the flag by black marks, over the owl."""
        middle = race_layout(screen.size).middle
        if middle is None:
            return
        first, second = (best_blacks(guesser) for guesser in self._rules.guessers)
        pieces.draw_owl(screen, middle.move(0, -2).midbottom, mood, tick, ((second > first) - (second < first), -1))
        tracks = _tracks((middle.height - 94) // PLACES, first, second, screen.themed(DUSK))
        screen.put(tracks, (middle.centerx - tracks.width // 2, middle.top))


@lru_cache(maxsize=2)
def _tracks(step: int, first: int, second: int, dull: Colour) -> Surface:
    """Return the flag over the two tracks, with each badge as many steps up as its player has black marks."""
    image = blank((_TRACKS_WIDTH, 2 * _TRACKS_TOP + PLACES * step))
    pieces.lay(image, pieces.ornament("end", scale=2), (_TRACKS_WIDTH // 2, _TRACKS_TOP - 17))
    for player, progress in ((1, first), (2, second)):
        x, y = _TRACKS_WIDTH // 2 + (-10 if player == 1 else 10), _TRACKS_TOP + (PLACES - progress) * step
        image.fill(dull, (x - 1, _TRACKS_TOP, 3, PLACES * step))
        image.fill(PLAYER_COLOURS[player], (x - 1, y, 3, progress * step))
        for rung in range(PLACES + 1):
            image.fill(GREY, (x - 3, _TRACKS_TOP + rung * step, 7, 1))
        pieces.lay(image, player_badge(player, 2), (x, y))
    return image


def _draw_controls(screen: Screen, side: Side, guesser: Guesser) -> None:
    player = guesser.round.player
    draw_tray(screen, side.tray, guesser, PLAYER_SWAPS[player])
    said = None if guesser.round.ending else warning(guesser)
    inside = screen.panel(side.card, RED if said or guesser.answer else PLAYER_COLOURS[player])
    if guesser.answer:
        _draw_question(screen, inside, guesser.answer)
    elif said:
        screen.paragraph(screen.texts(f"logic.{said.key}", n=said.number), inside, LIGHT_RED, middle=True)
    elif guesser.editing is not None:
        screen.paragraph(screen.texts("logic.say.editing"), inside, WHITE, middle=True)
    else:
        _draw_name(screen, inside, player, best_blacks(guesser))


def _draw_name(screen: Screen, box: Rect, player: int, blacks: int) -> None:
    """Draw the player's badge and name, over a meter of the most black marks so far."""
    colour = PLAYER_COLOURS[player]
    screen.centre(player_badge(player, 2), (box.centerx, box.centery - 14))
    screen.text(screen.texts("logic.player", n=player), (box.centerx, box.centery), colour, "centre", width=box.width)
    screen.put(_meter(blacks, colour, screen.themed(DUSK)), (box.centerx - 27, box.centery + 13))


@lru_cache(maxsize=4)
def _meter(blacks: int, colour: Colour, dull: Colour) -> Surface:
    image = blank((11 * PLACES, 7))
    for index in range(PLACES):
        cell = image.fill(colour if index < blacks else dull, (11 * index, 0, 10, 7))
        image.fill(lighter(colour) if index < blacks else INK, cell.move_to(height=1))
    return image


def _draw_question(screen: Screen, box: Rect, chosen: str) -> None:
    screen.text(screen.texts("logic.race.give_up"), (box.centerx, box.centery - 17), WHITE, "centre", width=box.width)
    for line, answer in enumerate((NO, YES)):
        at = (box.centerx, box.centery - 1 + line * (font.LINE_HEIGHT + 1))
        words = screen.text(
            screen.texts(f"word.{answer}"), at, WHITE if answer == chosen else GREY, "centre", bold=True
        )
        if answer == chosen:
            screen.centre(pieces.ornament("more", turn=1), (words.left - 7, words.centery))
