"""What the owl says, and how it looks, as a game goes on.

In classic play it reacts only to marks that are on the board, so it gives no help that a score could owe anything to.
"""

from typing import NamedTuple

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.logic import reveal
from cabinet.games.logic.codes import PLACES, Marks, Row, first_contradiction
from cabinet.games.logic.feedback import NOTICE_TICKS
from cabinet.games.logic.guesser import Guesser
from cabinet.games.logic.options import CABINET
from cabinet.games.logic.pieces import Mood
from cabinet.games.logic.puzzle import Puzzle
from cabinet.games.logic.rules import Logic, Phase
from cabinet.games.logic.tray import OK, peg_of

REACTION_TICKS = reveal.COVER_TICKS + 5 * TICKS_PER_SECOND // 2  # since the row was handed in
DOZE_TICKS = 45 * TICKS_PER_SECOND
_REMINDER_TICKS = 30 * TICKS_PER_SECOND
_TIP_TICKS = 5 * TICKS_PER_SECOND


class Remark(NamedTuple):
    key: str | None  # in the catalogue, under `logic`; with none, the bubble explains the last row's marks
    mood: Mood = Mood.WATCHING
    number: int = 0  # for the text's `{n}`
    is_warning: bool = False


def remark(rules: Logic, touch: bool) -> Remark:
    """Return what matters most at this moment."""
    guesser = rules.guesser
    if rules.phase is Phase.SWAP:
        if guesser.marked_age < reveal.COVER_TICKS:
            return Remark(None)
        solved = rules.round.solved
        return Remark("say.swap" if solved else "say.swap_unsolved", Mood.GLAD if solved else Mood.SORRY, rules.score)
    if found := warning(guesser):
        return found
    if rules.ticks_left is not None and -rules.ticks_left % _REMINDER_TICKS < NOTICE_TICKS * 2:
        return Remark("say.hurry", Mood.ALARMED, is_warning=True)
    if found := _help_with_controls(guesser, touch):
        return found
    if reveal.COVER_TICKS <= guesser.marked_age < REACTION_TICKS and (found := _reaction(rules)):
        return found
    return _small_talk(rules, touch)


def warning(guesser: Guesser) -> Remark | None:
    """Return why a press was refused, or that the row standing ready has been tried."""
    if notice := guesser.feedback.notice:
        return Remark(f"notice.{notice}", Mood.SORRY, is_warning=True)
    if number := guesser.repeated_row:
        return Remark("say.repeated", Mood.SMUG, number, is_warning=True)
    return None


def _help_with_controls(guesser: Guesser, touch: bool) -> Remark | None:
    if guesser.crossing:
        return Remark("say.crossing")
    if touch:
        return Remark("say.ok_touch") if guesser.guess else None
    if guesser.editing is not None:
        return Remark("say.editing")
    if not peg_of(guesser.pointer) and (guesser.pointer != OK or guesser.guess):
        return Remark(f"say.{guesser.pointer}")
    return None


def _reaction(rules: Logic) -> Remark | None:
    *earlier, last = rules.round.rows
    if isinstance(rules, Puzzle):
        return Remark("say.wrong_answer", Mood.SMUG, first_contradiction(last.guess, earlier) or 0, is_warning=True)
    if rules.round.on_last_row:
        return Remark("say.last_row", Mood.ALARMED, is_warning=True)
    if last.marks.black == PLACES - 1:
        return Remark("say.close", Mood.ALARMED)
    if sum(last.marks) == PLACES:
        return Remark("say.all_colours", Mood.ALARMED)
    if last.marks == Marks(0, 0):
        return Remark("say.blank", Mood.SMUG)
    if earlier and _warmth(last) > max(map(_warmth, earlier)):
        return Remark("say.warmer", Mood.GLAD)
    if earlier and _warmth(last) < _warmth(earlier[-1]):
        return Remark("say.colder", Mood.SMUG)
    return None


def _warmth(row: Row) -> int:
    return 2 * row.marks.black + row.marks.white


def _small_talk(rules: Logic, touch: bool) -> Remark:
    guesser, played = rules.guesser, rules.round
    still_ticks = rules.tick - guesser.used_at
    settled = guesser.marked_age >= REACTION_TICKS
    close = settled and played.guess_count and played.rows[-1].marks.black == PLACES - 1
    mood = Mood.SHUT if still_ticks >= DOZE_TICKS else Mood.ALARMED if close else Mood.WATCHING
    if settled and not guesser.pegs:
        if played.on_last_row:
            return Remark("say.last_row", mood, is_warning=True)
        if guesser.hidden_rows and not guesser.looking_back:
            return Remark("say.look_back_touch" if touch else "say.look_back", mood)
    if isinstance(rules, Puzzle) and settled:
        return Remark("say.puzzle" if guesser.crossed or rules.tick < _TIP_TICKS else "say.puzzle_tip", mood)
    if played.rows:
        return Remark(None, mood)
    return Remark("say.begin" if rules.setter == CABINET else "say.your_turn", mood, played.player)
