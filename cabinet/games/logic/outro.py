"""After the game: the last marks land, the cover slides off, and the review goes down the board row by row."""

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, TICKS_PER_SECOND, UP, Cues, Inputs
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.board import Board
from cabinet.games.logic.options import DUEL
from cabinet.games.logic.pieces import Mood
from cabinet.games.logic.review import Finding, Review
from cabinet.games.logic.rules import Logic, Round
from cabinet.games.logic.sounds import Sound
from cabinet.games.repeat import StickRepeat
from cabinet.ui import font
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import GREEN, LIGHT_GREEN, LIGHT_RED, LIGHT_YELLOW, SILVER, WHITE, YELLOW, Colour
from cabinet.ui.screen import Screen

COUNT_FROM_TICKS = reveal.OPEN_TICKS + 2 * TICKS_PER_SECOND  # when the tune has had its say
COUNT_TICKS = 16
READING_TICKS = 9 * TICKS_PER_SECOND
MOST_ROWS_COUNTED = 14  # one at a time; any more appear together

_SMALL_BOARD = Board(15, (16, 16), 7, 0, left=18, right=61)
_LARGE_BOARD = Board(19, (21, 21), 9, 0, left=18, right=63)
_ROWS_LAID_A_TICK = 3  # as the screen opens, so that its first frame does not pay for them all
_FEWEST_LINES = 6
_SIDE_WIDTH = 88
_FOOT_HEIGHT = 12


class LogicOutro:
    def __init__(self, rules: Logic) -> None:
        self._rules = rules
        self._rounds = [each for each in rules.rounds if each.secret] or rules.rounds
        self._reviews = [Review(rules.variant, each.secret, each.rows) for each in self._rounds if each.secret]
        self._page = len(self._rounds) - 1
        # A game that did not end on a guess has no marks to wait for.
        self._age = 0 if rules.tick == rules.marked_at else reveal.COVER_TICKS - 1
        self._opened_at = self._age
        self._counted = 0
        self._judged = False
        self._scrolled: int | None = None  # the first row in sight, once the stick has had a say
        self._lines = 1  # as last drawn: it bounds the scrolling, and no cue depends on it
        self._stick = StickRepeat()
        self._page_ticks = COUNT_FROM_TICKS + min(rules.score, MOST_ROWS_COUNTED) * COUNT_TICKS + READING_TICKS

    @property
    def ticks(self) -> int:
        if not self._rounds[0].rows:
            return COUNT_FROM_TICKS + 2 * TICKS_PER_SECOND
        return self._page_ticks + READING_TICKS * (len(self._rounds) - 1)

    @property
    def _round(self) -> Round:
        return self._rounds[self._page]

    def step(self, inputs: Inputs) -> Cues:
        self._age += 1
        unfinished = [review for review in self._reviews if review.par is None]
        if unfinished:
            unfinished[-1].step()
        sounds = reveal.cover_sounds(self._round.solved, self._age) + self._count()
        if self._round.rows:
            sounds += reveal.mark_sounds(self._round.rows[-1].marks, self._age)
        return Cues(sounds + self._browse(self._stick.step(inputs), inputs.pressed))

    def _count(self) -> tuple[str, ...]:
        if self._judged or not self._reviews or self._age < COUNT_FROM_TICKS or self._age % COUNT_TICKS:
            return ()
        review = self._reviews[-1]
        if self._counted < min(len(review.findings), MOST_ROWS_COUNTED):
            self._counted += 1
            return (Sound.COUNT,)
        self._judged = review.par is not None
        return (Sound.PAR,) if self._judged and (self._made_par() or self._rules.winner is not None) else ()

    def _made_par(self) -> bool:
        return self._round.solved and len(self._round.rows) <= (self._reviews[self._page].par or 0)

    def _browse(self, direction: int, pressed: int) -> tuple[str, ...]:
        if self._age < reveal.OPEN_TICKS:
            return ()
        turns_itself = self._age == self._page_ticks and self._scrolled is None
        if self._judged and len(self._rounds) > 1 and (pressed & (LEFT | RIGHT) or turns_itself):
            self._page, self._scrolled = 1 - self._page, 0
            return (Sound.MOVE,)
        if direction & (UP | DOWN):
            self._scrolled = self._first_row() + (1 if direction & DOWN else -1)
        return ()

    def _first_row(self) -> int:
        last = max(0, len(self._round.rows) - self._lines)
        if self._scrolled is not None:
            return max(0, min(last, self._scrolled))
        return max(0, min(last, self._counted - self._lines)) if self._counted and not self._judged else last

    def draw(self, screen: Screen, area: Rect) -> None:
        beside = area.width >= _SMALL_BOARD.size[0] + _SIDE_WIDTH
        head = 0 if beside else 72 if area.height >= 230 else 26
        board = self._board(area.width - _SIDE_WIDTH * beside, area.height - head - _FOOT_HEIGHT)
        self._lines = board.lines
        side = min(130, area.width - board.size[0]) if beside else 0
        whole = Rect(0, 0, board.size[0] + side, head + board.size[1] + _FOOT_HEIGHT).move_to(center=area.center)
        at = Rect((whole.left, whole.top + head), board.size)
        self._draw_board(screen, board, at)
        if self._age >= reveal.OPEN_TICKS:
            self._draw_key(screen, at)
        if beside:
            self._draw_verdict_beside(screen, Rect(at.right + 4, at.top, side - 4, at.height))
        else:
            self._draw_verdict_above(screen, Rect(whole.topleft, (whole.width, head)))

    def _board(self, width: int, height: int) -> Board:
        """The large one if it shows every row, else as many lines of the small one as fit."""
        wanted = max(_FEWEST_LINES, *(len(each.rows) for each in self._rounds))
        large = _LARGE_BOARD._replace(lines=wanted)
        if large.size[0] <= width and large.size[1] <= height:
            return large
        most = (height - _SMALL_BOARD.size[1]) // _SMALL_BOARD.pitch[1]
        return _SMALL_BOARD._replace(lines=max(1, min(most, wanted)))

    def _findings(self) -> list[Finding]:
        found = self._reviews[self._page].findings if self._reviews else []
        return found if self._judged else found[: self._counted]

    def _draw_board(self, screen: Screen, board: Board, at: Rect) -> None:
        played, first, findings = self._round, self._first_row(), self._findings()
        laid = min(board.lines, (self._age - self._opened_at) * _ROWS_LAID_A_TICK)
        shown = range(first, min(len(played.rows), first + laid))
        board.draw(screen, at, played.rows, shown, self._age)
        board.draw_code(screen, at, played.secret, self._age, cheer=played.solved)
        for line, finding in enumerate(findings[shown.start : shown.stop]):
            _draw_finding(screen, board.beside_marks(at, line), finding)
        box = screen.panel(board.beside_lid(at))
        if findings:
            screen.text(screen.texts("logic.review.possible"), (box.right - 1, box.centery - 3), SILVER, "right")
        elif played.rows:
            words = screen.texts("logic.review.guesses", n=len(played.rows))
            screen.text(words, (box.centerx, box.centery - 3), SILVER, "centre")
        for more, turn, y in (
            (first, 0, box.bottom + 8),
            (max(0, len(played.rows) - first - board.lines), 2, at.bottom - 3),
        ):
            if more:
                screen.centre(pieces.ornament("more", turn=turn), (at.left + board.left // 2, y))

    def _draw_key(self, screen: Screen, at: Rect) -> None:
        """Under the board, in turn: what the red sign means, and what the stick does."""
        notes = []
        if any(finding.contradicts for finding in self._findings()):
            notes.append((pieces.ornament("clash"), screen.texts("logic.review.contradicts")))
        elif self._judged and len(self._round.rows) > 1:
            notes.append((pieces.ornament("star"), screen.texts("logic.review.flawless")))
        if len(self._round.rows) > self._lines:
            notes.append((icon(Icon.UP_DOWN), screen.texts("logic.review.scroll")))
        if self._judged and len(self._rounds) > 1:
            notes.append((icon(Icon.SIDEWAYS), screen.texts("logic.review.whose", n=self._round.guesser)))
        if notes:
            image, words = notes[self._age // (3 * TICKS_PER_SECOND) % len(notes)]
            line = screen.text(words, (at.centerx + 6, at.bottom + 4), SILVER, "centre", width=at.width - 12)
            screen.centre(image, (line.left - 3 - (image.get_width() + 1) // 2, line.centery))

    def _verdict(self, screen: Screen) -> tuple[str, Colour, list[tuple[str, Colour]]]:
        """A headline with its colour, and the figures to go under it."""
        texts, played, winner = screen.texts, self._round, self._rules.winner
        if self._rules.setter == DUEL and winner is not None:
            figures = [
                (
                    texts("logic.review.took", player=each.guesser, n=len(each.rows) if each.solved else "-"),
                    LIGHT_GREEN if each.guesser == winner else SILVER,
                )
                for each in reversed(self._rounds)
            ]
            headline, colour = texts("logic.review.wins" if winner else "logic.review.draw", n=winner), YELLOW
        else:
            figures = [(texts("logic.review.guesses", n=len(played.rows)), WHITE)]
            headline, colour = texts(f"logic.ending.{played.ending}"), GREEN if played.solved else LIGHT_RED
        if self._judged and (par := self._reviews[self._page].par):
            figures.append((texts("logic.review.par", n=par), YELLOW if self._made_par() else SILVER))
        return headline, colour, figures

    def _draw_owl(self, screen: Screen, feet: tuple[int, int], scale: int = 1) -> None:
        mood = Mood.GLAD if self._round.solved or self._rules.winner else Mood.SORRY
        shown = self._age >= reveal.OPEN_TICKS
        pieces.draw_owl(screen, feet, mood if shown else Mood.WATCHING, self._age, (-1, 0), scale)

    def _draw_verdict_beside(self, screen: Screen, box: Rect) -> None:
        scale = 2 if box.width >= 104 else 1
        plaque = Rect(box.left, box.bottom - 68, box.width, 68)
        inside = screen.panel(plaque)
        self._draw_owl(screen, (box.centerx, plaque.top + 2 * scale), scale)
        if self._age < reveal.OPEN_TICKS:
            screen.heading("?", (inside.centerx, inside.centery - 7))
            return
        headline, colour, figures = self._verdict(screen)
        lines = font.wrap(headline, inside.width - 2, True)
        top = inside.centery - (len(lines) + len(figures)) * font.LINE_HEIGHT // 2 + 1
        for number, words in enumerate(lines):
            screen.heading(words, (inside.centerx, top + number * font.LINE_HEIGHT), colour, scale=1)
        for number, (words, ink) in enumerate(figures, len(lines)):
            screen.text(words, (inside.centerx, top + 2 + number * font.LINE_HEIGHT), ink, "centre", width=inside.width)

    def _draw_verdict_above(self, screen: Screen, box: Rect) -> None:
        if box.height > 60:
            self._draw_owl(screen, (box.centerx, box.bottom - 31))
        if self._age < reveal.OPEN_TICKS:
            return
        headline, colour, figures = self._verdict(screen)
        screen.heading(headline, (box.centerx, box.bottom - 24), colour, width=box.width, scale=1)
        gap = 10
        x = box.centerx - (sum(font.measure(words) + gap for words, _ in figures) - gap) // 2
        for words, ink in figures:
            x = screen.text(words, (x, box.bottom - 11), ink).right + gap


def _draw_finding(screen: Screen, box: Rect, finding: Finding) -> None:
    colour = LIGHT_GREEN if finding.possible == 1 else LIGHT_YELLOW
    screen.text(str(finding.possible), (box.right - 2, box.centery - 3), colour, "right")
    if finding.contradicts:
        screen.centre(pieces.ornament("clash"), (box.left + 5, box.centery))
        screen.text(str(finding.contradicts), (box.left + 11, box.centery - 3), LIGHT_RED)
