"""The review after a game: the outcome, and the board with the codes that were left after each row."""

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, SWIPES, TICKS_PER_SECOND, UP, Cues, Inputs
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.board import Board
from cabinet.games.logic.outcome import draw_outcome, is_a_feat, is_happy, outcome
from cabinet.games.logic.pieces import Mood
from cabinet.games.logic.race import Race
from cabinet.games.logic.review import Finding, review
from cabinet.games.logic.round import Round
from cabinet.games.logic.rules import Logic
from cabinet.games.logic.sounds import Sound
from cabinet.games.repeat import StickRepeat
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_RED, LIGHT_YELLOW, SILVER
from cabinet.ui.players import player_badge
from cabinet.ui.screen import Screen

COUNT_TICKS = 12
READING_TICKS = 7 * TICKS_PER_SECOND
MAX_ROWS_COUNTED = 14  # with a pause and a sound each; any more follow at one a tick

_SMALL_BOARD = Board(15, (16, 16), 7, 0, left=18, right=61)
_LARGE_BOARD = Board(19, (21, 21), 9, 0, left=18, right=63)
_MIN_LINES = 6
_MIN_SIDE_WIDTH, _MAX_SIDE_WIDTH = 88, 160
_FOOT_HEIGHT = 12
_NOTE_TICKS = 3 * TICKS_PER_SECOND
_SWIPE_ROWS = 3


class _Page:
    """One round's review, which fills in a row at a time."""

    def __init__(self, played: Round) -> None:
        self.round = played
        self.findings: list[Finding] = []
        self._review = review(played.variant, played.rows)

    @property
    def is_complete(self) -> bool:
        return len(self.findings) == len(self.round.rows)

    def add_finding(self) -> None:
        self.findings.append(next(self._review))


class LogicOutro:
    def __init__(self, rules: Logic | Race) -> None:
        self._rules = rules
        self._pages = [_Page(each) for each in [each for each in rules.rounds if each.secret] or rules.rounds]
        self._page = next((page for page in self._pages if page.round.player == rules.winner), self._pages[-1])
        self._age = 0
        self._scrolled: int | None = None  # the first row in sight, once the player has chosen one
        self._lines = 1  # as last drawn: it bounds the scrolling, and no cue depends on it
        self._stick = StickRepeat()
        self._page_ticks = min(len(self._page.round.rows), MAX_ROWS_COUNTED) * COUNT_TICKS + READING_TICKS
        played = any(page.round.rows for page in self._pages)
        self.ticks = self._page_ticks + READING_TICKS * (len(self._pages) - 1) if played else 3 * TICKS_PER_SECOND

    def step(self, inputs: Inputs) -> Cues:
        self._age += 1
        return Cues(self._count() + self._browse(inputs))

    def _count(self) -> tuple[str, ...]:
        page = self._page
        if page.is_complete:
            return ()
        slowly = len(page.findings) < MAX_ROWS_COUNTED
        if slowly and self._age % COUNT_TICKS:
            return ()
        page.add_finding()
        if page.is_complete and page.round.solved and is_a_feat(self._rules):
            return (Sound.PAR,)
        return (Sound.COUNT,) if slowly else ()

    def _browse(self, inputs: Inputs) -> tuple[str, ...]:
        direction, swipe = self._stick.step(inputs), SWIPES.get(inputs.target or "", 0)
        turns_itself = self._age == self._page_ticks and self._scrolled is None
        if len(self._pages) > 1 and ((inputs.pressed | swipe) & (LEFT | RIGHT) or turns_itself):
            self._page, self._scrolled = self._pages[1 - self._pages.index(self._page)], 0
            return (Sound.MOVE,)
        if direction & (UP | DOWN):
            self._scrolled = self._first_row() + (1 if direction & DOWN else -1)
        elif swipe & (UP | DOWN):
            self._scrolled = self._first_row() + (_SWIPE_ROWS if swipe & UP else -_SWIPE_ROWS)
        return ()

    def _first_row(self) -> int:
        wanted = len(self._page.findings) - self._lines if self._scrolled is None else self._scrolled
        return max(0, min(len(self._page.round.rows) - self._lines, wanted))

    def draw(self, screen: Screen, area: Rect) -> None:
        beside = area.width >= _SMALL_BOARD.size[0] + _MIN_SIDE_WIDTH
        head = 0 if beside else 92 if area.height >= 300 else 46 if area.height >= 200 else 36
        board = self._board(area.width - _MIN_SIDE_WIDTH * beside, area.height - head - _FOOT_HEIGHT)
        self._lines = board.lines
        side = min(_MAX_SIDE_WIDTH, area.width - board.size[0]) if beside else 0
        whole = Rect(0, 0, board.size[0] + side, head + board.size[1] + _FOOT_HEIGHT).move_to(center=area.center)
        at = Rect((whole.left, whole.top + head), board.size)
        self._draw_board(screen, board, at)
        self._draw_note(screen, at)
        if beside:
            panel = Rect(at.right + 4, at.bottom - 68, side - 4, 68)
        else:
            panel = Rect(0, 0, at.width, min(head, 54) - 2).move_to(midbottom=(at.centerx, at.top - 2))
        draw_outcome(screen, panel, outcome(self._rules, screen.texts))
        if (room := panel.top - whole.top) >= 36:
            scale = 2 if room >= 64 else 1
            mood = Mood.GLAD if is_happy(self._rules) else Mood.SORRY
            pieces.draw_owl(screen, (panel.centerx, panel.top + 2 * scale), mood, self._age, scale=scale)

    def _board(self, width: int, height: int) -> Board:
        """Return the large board if it shows every row, else as many lines of the small one as fit."""
        wanted = max(_MIN_LINES, *(len(page.round.rows) for page in self._pages))
        large = _LARGE_BOARD._replace(lines=wanted)
        if large.size[0] <= width and large.size[1] <= height:
            return large
        fitting = (height - _SMALL_BOARD.size[1]) // _SMALL_BOARD.pitch[1]
        return _SMALL_BOARD._replace(lines=max(1, min(fitting, wanted)))

    def _draw_board(self, screen: Screen, board: Board, at: Rect) -> None:
        played, first = self._page.round, self._first_row()
        shown = range(first, min(len(played.rows), first + board.lines))
        age = reveal.OPEN_TICKS + self._age
        board.draw(screen, at, played.rows, shown, age)
        board.draw_code(screen, at, played.secret, age, cheer=played.solved)
        for line, finding in enumerate(self._page.findings[shown.start : shown.stop]):
            _draw_finding(screen, board.beside_marks(at, line), finding)
        box = screen.panel(board.beside_lid(at))
        if played.rows:
            screen.text(screen.texts("logic.review.possible"), (box.right - 1, box.centery - 3), SILVER, "right")
        if len(self._pages) > 1:
            screen.centre(player_badge(played.player), (box.left + 6, box.centery))
        for more, turn, y in ((first, 0, box.bottom + 8), (len(played.rows) - shown.stop, 2, at.bottom - 3)):
            if more:
                screen.centre(pieces.ornament("more", turn=turn), (at.left + board.left // 2, y))

    def _draw_note(self, screen: Screen, at: Rect) -> None:
        """Draw under the board, in turn: what the red sign means, and how to see more."""
        page, texts, notes = self._page, screen.texts, []
        if any(finding.contradicts for finding in page.findings):
            notes.append((pieces.ornament("clash"), texts("logic.review.contradicts")))
        elif page.is_complete and page.round.guess_count > 1:
            notes.append((pieces.ornament("star"), texts("logic.review.flawless")))
        if len(page.round.rows) > self._lines:
            notes.append((icon(Icon.SWIPE if screen.touch else Icon.UP_DOWN), texts("logic.review.scroll")))
        if len(self._pages) > 1:
            words = texts("logic.review.whose", n=page.round.player)
            notes.append((icon(Icon.SWIPE if screen.touch else Icon.SIDEWAYS), words))
        if notes:
            image, words = notes[self._age // _NOTE_TICKS % len(notes)]
            line = screen.text(words, (at.centerx + 6, at.bottom + 4), SILVER, "centre", width=at.width - 12)
            screen.centre(image, (line.left - 3 - (image.get_width() + 1) // 2, line.centery))


def _draw_finding(screen: Screen, box: Rect, finding: Finding) -> None:
    colour = LIGHT_GREEN if finding.possible == 1 else LIGHT_YELLOW
    screen.text(str(finding.possible), (box.right - 2, box.centery - 3), colour, "right")
    if finding.contradicts:
        screen.centre(pieces.ornament("clash"), (box.left + 5, box.centery))
        screen.text(str(finding.contradicts), (box.left + 11, box.centery - 3), LIGHT_RED)
