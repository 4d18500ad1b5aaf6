"""The board that was just played for, with each player's own place, and the way to one more go."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from cabinet.games.contract import DOWN, FACTS, LEFT, RIGHT, START, SWIPES, UP, A, B, Inputs
from cabinet.replay.match import Match
from cabinet.scenes.board_table import BoardChoice, TableRow, draw_board, turned
from cabinet.scenes.confetti import draw_confetti
from cabinet.scenes.context import SceneContext
from cabinet.scenes.name_entry import DOUBLE_PRESS_TICKS
from cabinet.scenes.name_parts import Line
from cabinet.scenes.page_frame import draw_branded_page, draw_button, page_body
from cabinet.scenes.placing_watch import PlacingWatch
from cabinet.scenes.scene import BOARDS_TUNE, Scene, SceneId
from cabinet.scenes.score_words import history_words, rank_words, shown_points
from cabinet.scenes.sounds import Sound
from cabinet.store.db.snapshot import Span
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_RED, SLATE, WHITE, YELLOW
from cabinet.ui.players import PLAYER_COLOURS
from cabinet.ui.screen import Hint
from cabinet.ui.targets import Targets, min_target_side

NEXT_BOARD = "next_board"
_TABS_WIDTH = 74
_MAX_WIDTH = 344


class _Layout(NamedTuple):
    buttons: dict[str, Rect]  # a tab for each span, and the way to the game's next board
    table: Rect  # with the lines about the players below it


class Leaderboard(Scene):
    id = SceneId.LEADERBOARD
    tune = BOARDS_TUNE

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._session, self._scores = session, scores = context.session, context.store.scores
        self._players = [PlacingWatch(scores, n, placing) for n, placing in enumerate(session.placings or (), 1)]
        self._played = session.match.board()
        game, boards = session.game, [name for _, name in scores.boards(session.game.id)]
        first = self._played
        if first not in boards and len(self._players) > 1:  # a match that ranks nobody has no board of its own
            first = Match(game, {**game.defaults(), **FACTS}, self.screen).board()
        self._boards = sorted({first, *boards})
        # The shortest span that anyone needs, so that both players of a game see themselves.
        spans = [watch.placing.span for watch in self._players if watch.placing.places or watch.placing.miss]
        daily = game.mode(session.options).daily and context.store.events.running is None
        self._board = BoardChoice(
            game, first, Span.TODAY if daily else min(spans, key=list(Span).index, default=Span.ALL_TIME)
        )
        if any(watch.placing.ranks for watch in self._players):
            context.sound(Sound.SIGNED)

    @property
    def cursor(self) -> str:
        return self._board.span

    @property
    def _deaf(self) -> bool:
        return self._session.mash_filter.deaf or self.age_ticks <= DOUBLE_PRESS_TICKS

    def hints(self) -> Sequence[Hint]:
        browse = (Icon.STICK, "name.hint.boards") if len(self._boards) > 1 else (Icon.SIDEWAYS, "hint.span")
        return () if self._deaf else (browse, (Icon.START, "hint.again"), (Icon.B, "hint.done"))

    def targets(self) -> Targets:
        return {**self._layout().buttons, **super().targets()}

    def step(self, inputs: Inputs) -> SceneId | None:
        inputs = self._session.mash_filter.filter(inputs)
        for watch in self._players:
            watch.step()
            watch.look_up(watch.name)
        self.lamps = 0 if self._deaf else A | B | START
        if self.idle_ticks >= self.context.wait_ticks // 3:
            return SceneId.ATTRACT
        if self._deaf:
            return None
        if inputs.pressed & (A | START):
            self.context.sound(Sound.PICK)
            return SceneId.INTRO
        if inputs.pressed & B:
            return self.done()
        self._browse(inputs)
        return None

    def _browse(self, inputs: Inputs) -> None:
        board, target = self._board, inputs.target or ""
        pushed = inputs.pressed | SWIPES.get(target, 0) | (DOWN if target == NEXT_BOARD else 0)
        if target in list(Span):
            board = board._replace(span=Span(target))
        elif pushed & (LEFT | RIGHT):
            board = turned(board, 1 if pushed & RIGHT else -1)
        elif pushed & (UP | DOWN):
            place = self._boards.index(board.name) + (1 if pushed & DOWN else -1)
            board = board._replace(name=self._boards[place % len(self._boards)])
        if board != self._board:
            self._board = board
            self.context.sound(Sound.MOVE)

    def _layout(self) -> _Layout:
        """Put the tabs above the table in portrait, and beside it in landscape."""
        body, side = page_body(self.screen), min_target_side(self.screen.size)
        more = len(self._boards) > 1
        if self.screen.portrait:
            first = Rect(body.topleft, ((body.width - side * more) // len(Span), side))
            tabs = [first.move(n * first.width, 0) for n in range(len(Span))]
            next_board = Rect(body.right - side, body.top, side, side)
            table = Rect(body.left, first.bottom + 1, body.width, body.bottom - first.bottom - 1)
        else:
            body = body.inflate(min(4, _MAX_WIDTH - body.width), 0)
            first = Rect(body.left, body.top + 2, _TABS_WIDTH, side + 2)
            tabs = [first.move(0, n * first.height) for n in range(len(Span))]
            next_board = tabs[-1].move(0, first.height + 8)
            table = Rect(first.right + 3, body.top, body.right - first.right - 3, body.height)
        buttons = {span.value: tab for span, tab in zip(Span, tabs, strict=True)}
        return _Layout(buttons | ({NEXT_BOARD: next_board} if more else {}), table)

    def draw(self) -> None:
        screen, game, (buttons, table) = self.screen, self._board.game, self._layout()
        body = draw_branded_page(self.context, screen.texts(f"{game.id}.title"), game.colour, self.hints())
        if any(watch.placing.is_record for watch in self._players):
            draw_confetti(screen, body, self.age_ticks, endless=True)
        self._draw_buttons(buttons)
        lines = self._lines_about_players(table.width)
        table.height -= len(lines) * font.LINE_HEIGHT
        for number, (words, colour) in enumerate(lines):
            screen.text(words, (table.centerx, table.bottom + 3 + number * font.LINE_HEIGHT), colour, "centre")
        draw_board(self.context, table, self._board, self._own_lines(), self._own_row())

    def _draw_buttons(self, buttons: dict[str, Rect]) -> None:
        screen = self.screen
        for name, area in buttons.items():
            if name == NEXT_BOARD:
                count = f" {self._boards.index(self._board.name) + 1}/{len(self._boards)}"
                draw_button(screen, area.inflate(-2, -2), "▼" + ("" if screen.portrait else count))
            else:
                colour = YELLOW if name == self._board.span else SLATE
                draw_button(screen, area.inflate(-2, -2), screen.texts(f"board.tab.{name}"), colour)
        has_lines = self._scores.lines(self._board.game.id, self._board.name, self._board.span)
        if screen.mascot and has_lines and not screen.portrait:  # an empty board has the owl itself
            draw_owl(screen, (buttons[Span.TODAY].centerx, page_body(screen).bottom - 12))

    def _own_lines(self) -> list[int]:
        """Return the ids of the players' lines on the board on show: their scores, or better ones in their names."""
        entries = [watch.placing.entry for watch in self._players if watch.placing.entry]
        ids, names = {entry.id for entry in entries}, {watch.name for watch in self._players}
        lines = self._scores.lines(self._board.game.id, self._board.name, self._board.span)
        return [line.id for line in lines if line.id in ids or line.name in names]

    def _own_row(self) -> TableRow | None:
        """Return a row for a lone player's score, if it has no line on the board on show."""
        if len(self._players) != 1 or self._board.name != self._played:
            return None
        watch, span = self._players[0], self._board.span
        entry, miss, points = watch.placing.entry, watch.placing.miss, shown_points(self._session, watch)
        lines = self._scores.lines(self._board.game.id, self._board.name, span)
        if entry is None or any(line.id == entry.id for line in lines) or (points == "-" and not miss):
            return None
        place = str(miss.place) if miss and miss.span is span and miss.line.id == entry.id else "-"
        name = watch.name or self.screen.texts("board.you")
        return TableRow(place, name, points, None if points == "-" else entry.ticks)

    def _lines_about_players(self, width: int) -> list[Line]:
        texts, lines = self.screen.texts, []
        for watch in self._players:
            placing, points = watch.placing, shown_points(self._session, watch)
            rank = rank_words(texts, placing, self._board.span)
            if len(self._players) == 1:
                history = watch.history(watch.name)
                entry = placing.entry if placing.places or (placing.miss and placing.miss.tenth) else None
                lines += [(rank, WHITE), (history_words(texts, self._board.game, entry, history, width), LIGHT_GREEN)]
            elif rank and points != "-":
                lines.append((f"{points}: {rank}", PLAYER_COLOURS.get(watch.player, WHITE)))
        ranked = (watch.placing.entry for watch in self._players if watch.placing.ranks)
        if not all(self._scores.is_saved(entry) for entry in ranked if entry):
            lines.append((texts("board.unsaved"), LIGHT_RED))
        return [line for line in lines if line[0]]
