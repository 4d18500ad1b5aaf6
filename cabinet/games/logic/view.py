"""Draws a game with one board: the board, the tray, and an owl who says what matters most."""

from pygame import Rect

from cabinet.games.contract import minutes_and_seconds
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.commentary import REACTION_TICKS, remark
from cabinet.games.logic.guesser import Guesser
from cabinet.games.logic.guesser_view import clock, draw_board, draw_plaque, draw_status
from cabinet.games.logic.layout import Layout, layout, question
from cabinet.games.logic.options import CABINET, variant_name
from cabinet.games.logic.outcome import draw_outcome, is_happy, outcome
from cabinet.games.logic.outro import LogicOutro
from cabinet.games.logic.pieces import OWL_SIZE, Mood
from cabinet.games.logic.preview import draw_preview
from cabinet.games.logic.puzzle import PENALTY_SECONDS, Puzzle
from cabinet.games.logic.rules import Logic, Phase
from cabinet.games.logic.setter_view import draw_hand_over, draw_setting
from cabinet.games.logic.tray import COLUMNS
from cabinet.games.logic.tray_view import draw_pointer, draw_tray
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import CYAN, DARK_RED, DUSK, GREY, INK, LIGHT_BROWN, NIGHT, RED, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.players import PLAYER_COLOURS, PLAYER_SWAPS, player_badge
from cabinet.ui.screen import Hint, Point, Screen

_MOVE, _PICK, _DELETE = (Icon.STICK, "logic.hint.move"), (Icon.A, "logic.hint.pick"), (Icon.B, "logic.hint.delete")
_AGAIN, _CROSS = (Icon.B, "logic.hint.again"), (Icon.START, "logic.hint.cross")
_SEND = (Icon.START, "logic.ok")
_EDITING = [(Icon.SIDEWAYS, "logic.hint.place"), (Icon.UP_DOWN, "logic.hint.colour"), _SEND]
_ASKING = [(Icon.SIDEWAYS, "logic.hint.move"), _PICK, (Icon.B, "logic.hint.back")]


class LogicView:
    def __init__(self, rules: Logic) -> None:
        self._rules = rules

    def draw(self, screen: Screen) -> None:
        rules = self._rules
        screen.backdrop()
        if rules.phase not in (Phase.SETTING, Phase.HAND_OVER):
            self._draw_play(screen, layout(screen.size))
            return
        (draw_setting if rules.phase is Phase.SETTING else draw_hand_over)(screen, rules)
        if rules.ticks_left is not None:
            draw_plaque(screen, Rect(screen.rect.right - 44, 2, 42, 17), clock(rules.ticks_left), RED)

    def draw_ending(self, screen: Screen, age: int) -> Point:
        """Draw the finale at a tick of the timetable in `reveal`. Returns the top of the headline's panel."""
        rules, where = self._rules, layout(screen.size)
        self._draw_table(screen, where, age)
        if age < reveal.OPEN_TICKS:
            draw_tray(screen, where.tray, rules.guesser)
            self._draw_owl(screen, where, Mood.ALARMED if rules.round.solved else Mood.WATCHING, (-1, -1), age)
            if rules.guesser.marked_age == 0:
                self._explain_marks(screen, _draw_bubble(screen, where), age)
        else:
            draw_outcome(screen, where.outcome, outcome(rules, screen.texts), age - reveal.OPEN_TICKS)
            if not screen.portrait:
                owl = Rect(0, 0, 2 * OWL_SIZE[0], 2 * OWL_SIZE[1])
                where = where._replace(owl=owl.move_to(midbottom=(where.outcome.centerx, where.outcome.top + 3)))
            self._draw_owl(screen, where, Mood.GLAD if is_happy(rules) else Mood.SORRY, (0, 0), age)
        return where.outcome.midtop

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        draw_preview(screen, area, self._rules.guesser)

    def outro(self) -> LogicOutro:
        return LogicOutro(self._rules)

    def _draw_play(self, screen: Screen, where: Layout) -> None:
        rules, guesser = self._rules, self._rules.guesser
        self._draw_table(screen, where, guesser.marked_age if rules.phase is Phase.SWAP else None)
        draw_tray(screen, where.tray, guesser, PLAYER_SWAPS[rules.round.player])
        self._draw_commentary(screen, where)
        if guesser.answer:
            self._draw_question(screen)
        if rules.phase is Phase.SWAP:
            screen.hints([(Icon.TAP if screen.touch else Icon.START, "logic.hint.swap")])
        else:
            screen.hints(_touch_hints(guesser) if screen.touch else _stick_hints(guesser))

    def _draw_table(self, screen: Screen, where: Layout, ending_age: int | None) -> None:
        rules, guesser = self._rules, self._rules.guesser
        draw_board(screen, where.board, where.board_at, guesser, PLAYER_COLOURS[rules.round.player], ending_age)
        plaque = where.board.beside_lid(where.board_at)
        if not isinstance(rules, Puzzle) or rules.ticks_left is not None:
            draw_status(screen, plaque, guesser, rules.ticks_left)
        elif ending_age is None and reveal.COVER_TICKS <= guesser.marked_age < REACTION_TICKS:
            draw_plaque(screen, plaque, f"+{minutes_and_seconds(PENALTY_SECONDS)}", RED)
        else:
            draw_plaque(screen, plaque, clock(rules.clock_ticks), CYAN)
        if where.title:
            self._draw_title(
                screen, where.title, told=rules.phase is Phase.OVER and (ending_age or 0) >= reveal.OPEN_TICKS
            )
        elif where.record and rules.setter != CABINET:
            screen.centre(player_badge(rules.round.player, 2), screen.panel(where.record).center)
        elif where.record and (record := self._record(screen)):
            box = screen.panel(where.record)
            screen.centre(pieces.ornament("crown"), (box.centerx, box.top + 5))
            screen.text(record, (box.centerx, box.bottom - 9), YELLOW, "centre", width=box.width + 2)

    def _record(self, screen: Screen) -> str | None:
        if not screen.best:
            return None
        return minutes_and_seconds(screen.best) if isinstance(self._rules, Puzzle) else str(screen.best)

    def _draw_title(self, screen: Screen, box: Rect, told: bool) -> None:
        """Draw the title over its notes. Once the outcome is told, it moves up to make room for a larger owl."""
        rules, texts = self._rules, screen.texts
        kind = "puzzle" if isinstance(rules, Puzzle) else variant_name(rules.variant)
        lines = [(texts(f"logic.board.{kind}"), GREY)]
        if rules.setter == CABINET or told:
            title, colour, record = texts("logic.title"), CYAN, self._record(screen)
            lines += [(texts("logic.best", n=record), YELLOW)] if record and rules.setter == CABINET else []
        else:
            title, colour = texts("logic.player", n=rules.round.player), PLAYER_COLOURS[rules.round.player]
            first = rules.rounds[0]
            if first.solved and first is not rules.round:
                lines.append((texts("logic.to_beat", n=len(first.rows)), SILVER))
        top = box.top + 5 if told else box.centery - (20 + len(lines) * font.LINE_HEIGHT) // 2 + 2
        screen.heading(title, (box.centerx, top), colour, width=box.width)
        for number, (words, ink) in enumerate(lines):
            screen.text(words, (box.centerx, top + 21 + number * font.LINE_HEIGHT), ink, "centre", width=box.width)

    def _draw_owl(self, screen: Screen, where: Layout, mood: Mood, gaze: Point, tick: int) -> None:
        pieces.draw_owl(screen, where.owl.midbottom, mood, tick, gaze, where.owl.width // OWL_SIZE[0])

    def _draw_commentary(self, screen: Screen, where: Layout) -> None:
        rules, guesser = self._rules, self._rules.guesser
        said = remark(rules, screen.touch)
        inside = _draw_bubble(screen, where)
        column = guesser.tray.cells.index(guesser.pointer) % COLUMNS
        at_the_board = guesser.marked_age < reveal.COVER_TICKS or guesser.editing is not None
        gaze = (-1, -1) if at_the_board else (-1 if screen.portrait else min(column - 1, 1), 1)
        self._draw_owl(screen, where, said.mood, gaze, rules.tick)
        if said.key:
            words = screen.texts(f"logic.{said.key}", n=said.number)
            screen.paragraph(words, inside, DARK_RED if said.is_warning else NIGHT, middle=True)
        else:
            self._explain_marks(screen, inside, guesser.marked_age)

    def _explain_marks(self, screen: Screen, box: Rect, age: int) -> None:
        black, white = self._rules.round.rows[-1].marks
        landed = sum(age >= reveal.landing_tick(index) for index in range(black + white))
        counts = {"black": min(black, landed), "white": max(0, landed - black)}
        for line, (name, count) in enumerate(counts.items()):
            half = Rect(box.left, box.centery - 25 + line * 26, box.width, 24)
            screen.fill(LIGHT_BROWN, Rect(half.left + 1, half.top + 1, 13, 22))
            screen.centre(pieces.ornament(f"{name}_9"), (half.left + 7, half.top + 7))
            screen.text(str(count), (half.left + 7, half.top + 14), INK, "centre", bold=True)
            words = Rect(half.left + 17, half.top, half.width - 17, half.height)
            screen.paragraph(screen.texts(f"logic.say.{name}"), words, NIGHT, "left", middle=True)

    def _draw_question(self, screen: Screen) -> None:
        screen.dim()
        dialog = question(screen.size)
        box = screen.panel(dialog.box, YELLOW)
        screen.text(screen.texts("logic.ask"), (box.centerx, box.top + 9), WHITE, "centre", width=box.width, bold=True)
        for answer, key in dialog.keys.items():
            lit = screen.touch or answer == self._rules.guesser.answer
            screen.panel(key, SILVER if lit else SLATE, SLATE if lit else DUSK)
            words = screen.texts(f"word.{answer}")
            screen.text(words, (key.centerx, key.centery - 3), WHITE if lit else GREY, "centre", bold=True)
            if lit and not screen.touch:
                draw_pointer(screen, key)


def _draw_bubble(screen: Screen, where: Layout) -> Rect:
    """Draw the owl's speech bubble, and return the room inside it."""
    inside = screen.panel(where.bubble, WHITE, WHITE)
    if screen.mascot and not screen.portrait:
        screen.put(pieces.ornament("tail"), (where.bubble.left - 4, where.owl.centery))
    return inside


def _stick_hints(guesser: Guesser) -> list[Hint]:
    if guesser.answer:
        return _ASKING
    if guesser.editing is not None:
        return _EDITING
    if guesser.guess:
        return [_PICK, _DELETE, _SEND]
    if guesser.has_aids:
        return [_PICK, _DELETE if guesser.pegs else _AGAIN, _CROSS]
    return [_MOVE, _PICK, _DELETE]


def _touch_hints(guesser: Guesser) -> list[Hint]:
    if guesser.answer:
        return [(Icon.TAP, "logic.hint.pick")]
    if guesser.crossing:
        return [(Icon.TAP, "logic.hint.cross")]
    return [(Icon.TAP, "logic.hint.tap_peg" if guesser.pegs else "logic.hint.tap_colour")]
