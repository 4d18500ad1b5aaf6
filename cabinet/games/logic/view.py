"""Logic on the screen: the board, the tray, and an owl who says what matters now."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND, countdown_seconds, minutes_and_seconds
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.board import Board
from cabinet.games.logic.codes import PLACES
from cabinet.games.logic.layout import Layout, layout
from cabinet.games.logic.options import CABINET, board_name
from cabinet.games.logic.outro import LogicOutro
from cabinet.games.logic.pieces import Mood
from cabinet.games.logic.rules import NOTICE_TICKS, Logic, Phase
from cabinet.games.logic.setter_view import draw_hand_over, draw_setting
from cabinet.games.logic.tray import COLUMNS, NO, OK, YES, peg_of
from cabinet.games.logic.tray_view import draw_pointer, draw_tray
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import (
    CYAN,
    DARK_RED,
    DUSK,
    GREY,
    INK,
    LIGHT_BROWN,
    NIGHT,
    RED,
    SILVER,
    SLATE,
    WHITE,
    YELLOW,
    Colour,
)
from cabinet.ui.screen import Hint, Screen

_PICKING: list[Hint] = [(Icon.STICK, "logic.hint.move"), (Icon.A, "logic.hint.pick"), (Icon.B, "logic.hint.delete")]
_ASKING: list[Hint] = [(Icon.SIDEWAYS, "logic.hint.move"), (Icon.A, "logic.hint.pick"), (Icon.B, "logic.hint.back")]
_REMINDER_TICKS = 30 * TICKS_PER_SECOND
_SWAPPING: list[Hint] = [(Icon.START, "logic.hint.swap")]


class LogicView:
    def __init__(self, rules: Logic) -> None:
        self._rules = rules

    def draw(self, screen: Screen) -> None:
        rules = self._rules
        screen.backdrop()
        if rules.phase is Phase.SETTING:
            draw_setting(screen, rules)
        elif rules.phase is Phase.HAND_OVER:
            draw_hand_over(screen, rules)
        else:
            for draw_part in self._table_parts():
                draw_part(screen, layout(screen.size))
        if rules.ticks_left is not None and rules.phase in (Phase.SETTING, Phase.HAND_OVER):
            _draw_plaque(screen, Rect(screen.rect.right - 44, 2, 42, 17), _clock(rules.ticks_left), RED)

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        peg, mark = (15, 7) if area.width >= 138 and area.height >= 100 else (11, 5)
        board = Board(peg, (peg + 1, peg + 1), mark, 0, left=2, right=2, lid=area.height >= 80)
        board = board._replace(lines=max(2, (area.height - board.size[1]) // board.pitch[1]))
        spare = max(0, area.width - board.size[0])
        wider = min(spare // 8, 4)
        margin = min(6, (spare - PLACES * wider) // 2)
        board = board._replace(pitch=(peg + 1 + wider, peg + 1), left=2 + margin, right=2 + margin)
        with screen.clipped(area):
            self._draw_board(screen, board, Rect((0, 0), board.size).move_to(center=area.center))

    def outro(self) -> LogicOutro:
        return LogicOutro(self._rules)

    def rehearsal(self, screen: Screen) -> list[Callable[[], object]]:
        """The table's drawing in small steps, for filling the caches."""
        where = layout(screen.size)
        return [
            partial(where.board.draw, screen, where.board_at),
            *(partial(part, screen, where) for part in self._table_parts()),
        ]

    def _table_parts(self) -> tuple[Callable[[Screen, Layout], None], ...]:
        return (
            lambda screen, where: self._draw_board(screen, where.board, where.board_at),
            self._draw_status,
            self._draw_title,
            lambda screen, where: draw_tray(screen, where, self._rules),
            self._draw_owl,
            self._draw_controls,
        )

    def _draw_controls(self, screen: Screen, where: Layout) -> None:
        if self._rules.answer:
            self._draw_question(screen)
            screen.hints(_ASKING)
        else:
            screen.hints(_SWAPPING if self._rules.phase is Phase.SWAP else _PICKING)

    def _draw_board(self, screen: Screen, board: Board, at: Rect) -> None:
        """The row being built stays in sight while the marked ones scroll."""
        rules, rows = self._rules, self._rules.round.rows
        age, building = rules.tick - rules.marked_at, rules.round.ending is None
        count = min(len(rows), board.lines - building)
        first = max(0, len(rows) - count - rules.looking_back)
        board.draw(screen, at, rows, range(first, first + count), age)
        if building:
            board.draw_number(screen, at, count, len(rows) + 1)
            board.draw_building(screen, at, count, rules.pegs, rules.tick - rules.placed_at)
        if board.lid:
            code = rules.round.secret if rules.phase is Phase.SWAP else ()
            board.draw_code(screen, at, code, age if code else 0, cheer=rules.round.solved)
        if first:
            _, y = board.peg_centre(at, 0, 0)
            screen.centre(pieces.ornament("more"), (at.left + board.left // 2, y - board.pitch[1] // 2 - 1))
        if rules.looking_back:
            _, y = board.peg_centre(at, count, 0)
            screen.centre(pieces.ornament("more", turn=2), (at.left + board.left // 2, y - board.pitch[1] // 2))

    def _draw_status(self, screen: Screen, where: Layout) -> None:
        """The clock when time is short, else the row and its limit."""
        rules, box = self._rules, where.board.beside_lid(where.board_at)
        row = rules.score + (rules.round.ending is None)
        if rules.ticks_left is not None:
            _draw_plaque(screen, box, _clock(rules.ticks_left), RED)
        elif rules.row_limit:
            _draw_plaque(screen, box, f"{row}/{rules.row_limit}", RED if rules.on_last_row else SLATE)
        else:
            _draw_plaque(screen, box, screen.texts("logic.row", n=row), SLATE)

    def _draw_title(self, screen: Screen, where: Layout) -> None:
        rules, texts, box = self._rules, screen.texts, where.title
        if box is None:
            return
        lines = [(texts(f"logic.board.{board_name(*rules.variant)}"), GREY)]
        if rules.setter == CABINET:
            title = texts("logic.title")
            lines += [(texts("logic.best", n=screen.best), SILVER)] if screen.best else []
        else:
            title = texts("logic.player", n=rules.round.guesser)
            first = rules.rounds[0]
            lines += (
                [(texts("logic.to_beat", n=len(first.rows)), SILVER)]
                if first.solved and first is not rules.round
                else []
            )
        top = box.centery - (20 + len(lines) * font.LINE_HEIGHT) // 2 + 2
        screen.heading(title, (box.centerx, top), CYAN, width=box.width)
        for number, (words, colour) in enumerate(lines):
            screen.text(words, (box.centerx, top + 21 + number * font.LINE_HEIGHT), colour, "centre", width=box.width)

    def _draw_owl(self, screen: Screen, where: Layout) -> None:
        rules = self._rules
        age = rules.tick - rules.marked_at
        mood = Mood.SORRY if rules.notice else Mood.WATCHING
        if rules.phase is Phase.SWAP and age >= reveal.OPEN_TICKS:
            mood = Mood.GLAD if rules.round.solved else Mood.SORRY
        column = rules.tray.cells.index(rules.pointer) % COLUMNS
        gaze = (-1, -1) if age < reveal.COVER_TICKS else (min(column - 1, 1), 1)
        pieces.draw_owl(screen, where.owl.midbottom, mood, rules.tick, gaze)
        inside = screen.panel(where.bubble, WHITE, WHITE)
        screen.put(pieces.ornament("tail"), (where.bubble.left - 4, where.owl.top + 19))
        if speech := self._speech(screen):
            screen.paragraph(speech[0], inside, speech[1], middle=True)
        else:
            self._explain_marks(screen, inside)

    def _speech(self, screen: Screen) -> tuple[str, Colour] | None:
        """What the owl has to say, the most pressing first. With nothing, it explains the last marks."""
        rules, texts = self._rules, screen.texts
        if rules.phase is Phase.SWAP:
            return texts("logic.say.swap" if rules.round.solved else "logic.say.swap_unsolved", n=rules.score), NIGHT
        if rules.notice:
            return texts(f"logic.notice.{rules.notice}"), DARK_RED
        if rules.ticks_left is not None and -rules.ticks_left % _REMINDER_TICKS < NOTICE_TICKS * 2:
            return texts("logic.say.hurry"), DARK_RED
        if not peg_of(rules.pointer) and (rules.pointer != OK or len(rules.pegs) == PLACES):
            return texts(f"logic.say.{rules.pointer}"), NIGHT
        if rules.tick - rules.marked_at > 3 * TICKS_PER_SECOND and not rules.pegs:
            if rules.on_last_row:
                return texts("logic.say.last_row"), DARK_RED
            if rules.hidden_rows and not rules.looking_back:
                return texts("logic.say.look_back"), NIGHT
        if rules.round.rows:
            return None
        if rules.setter != CABINET:
            return texts("logic.say.your_turn", n=rules.round.guesser), NIGHT
        return texts("logic.say.begin"), NIGHT

    def _explain_marks(self, screen: Screen, box: Rect) -> None:
        rules = self._rules
        black, white = rules.round.rows[-1].marks
        landed = sum(rules.tick - rules.marked_at >= reveal.landing_tick(index) for index in range(black + white))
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
        box = screen.panel(Rect(0, 0, 180, 66).move_to(center=screen.rect.center), YELLOW)
        screen.text(screen.texts("logic.ask"), (box.centerx, box.top + 9), WHITE, "centre", width=box.width, bold=True)
        for side, answer in ((-1, NO), (1, YES)):
            key, chosen = Rect(0, 0, 60, 21), answer == self._rules.answer
            key.center = (box.centerx + 38 * side, box.bottom - 19)
            screen.panel(key, SILVER if chosen else SLATE, SLATE if chosen else DUSK)
            words = screen.texts(f"word.{answer}")
            screen.text(words, (key.centerx, key.centery - 3), WHITE if chosen else GREY, "centre", bold=True)
            if chosen:
                draw_pointer(screen, key)


def _clock(ticks: int) -> str:
    return minutes_and_seconds(countdown_seconds(ticks))


def _draw_plaque(screen: Screen, box: Rect, words: str, edge: Colour) -> None:
    screen.panel(box, edge)
    screen.text(words, (box.centerx, box.centery - 3), WHITE, "centre", width=box.width - 4)
