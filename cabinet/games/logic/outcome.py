"""How a finished game is put into words, for the finale and the outro."""

from typing import NamedTuple

from pygame import Rect

from cabinet.games.contract import minutes_and_seconds
from cabinet.games.logic.puzzle import Puzzle
from cabinet.games.logic.race import Race
from cabinet.games.logic.round import Round
from cabinet.games.logic.rules import DRAW, Logic
from cabinet.texts import Texts
from cabinet.ui import font
from cabinet.ui.palette import GREEN, LIGHT_GREEN, LIGHT_RED, SILVER, WHITE, YELLOW, Colour
from cabinet.ui.players import PLAYER_COLOURS
from cabinet.ui.screen import Screen

_POP = (3, 2, 0, -1, -2, -1, -1)  # the headline's height by tick, as it springs up
_FIGURE_GAP = 10

Figure = tuple[str, Colour]


class Outcome(NamedTuple):
    headline: str
    colour: Colour
    figures: list[Figure]


def is_happy(rules: Logic | Race) -> bool:
    """Return whether there is something to cheer: a cracked code, or a winner."""
    return bool(rules.winner) or rules.rounds[-1].solved


def has_par(rules: Logic | Race) -> bool:
    return not isinstance(rules, Puzzle | Race) and len(rules.rounds) == 1 and bool(rules.round.rows)


def is_a_feat(rules: Logic | Race) -> bool:
    """Return whether par was met, the puzzle was solved at the first try, or a game for two was won."""
    played = rules.rounds[-1]
    if isinstance(rules, Puzzle):
        return played.solved and not rules.wrong_answers
    return bool(rules.winner) or (has_par(rules) and played.solved and len(played.rows) <= played.par.guesses)


def outcome(rules: Logic | Race, texts: Texts) -> Outcome:
    played, winner = rules.rounds[-1], rules.winner
    headline, colour = texts(f"logic.ending.{played.ending}"), GREEN if played.solved else LIGHT_RED
    figures = [(texts("logic.review.guesses", n=played.guess_count), WHITE)]
    if isinstance(rules, Puzzle):
        figures = [(texts("logic.review.time", time=minutes_and_seconds(rules.score)), WHITE)]
        if rules.wrong_answers:
            figures.append((texts("logic.review.wrong", n=rules.wrong_answers), LIGHT_RED))
        elif played.solved:
            headline, colour = texts("logic.review.first_try"), YELLOW
    elif has_par(rules):
        par, made = played.par.guesses, played.solved and len(played.rows) <= played.par.guesses
        figures.append((texts("logic.review.par", n=par), YELLOW if made else SILVER))
        if made:
            headline = texts("logic.review.under_par" if len(played.rows) < par else "logic.review.on_par")
            colour = YELLOW
    elif len(rules.rounds) > 1:
        figures = [_tally(each, texts, winner) for each in sorted(rules.rounds, key=lambda each: each.player)]
    if winner == DRAW:
        return Outcome(texts("logic.review.draw"), WHITE, figures)
    if winner:
        return Outcome(texts("logic.review.wins", n=winner), PLAYER_COLOURS[winner], figures)
    return Outcome(headline, colour, figures)


def _tally(played: Round, texts: Texts, winner: int | None) -> Figure:
    words = texts("logic.review.took", player=played.player, n=len(played.rows) if played.solved else "-")
    return words, LIGHT_GREEN if played.player == winner else SILVER


def draw_outcome(screen: Screen, box: Rect, result: Outcome, age: int = len(_POP)) -> None:
    """Draw a panel with the headline as large as it fits, over the figures."""
    inside = screen.panel(box, result.colour)
    figures = _figure_lines(result.figures, inside.width)
    room = inside.height - len(figures) * font.LINE_HEIGHT
    scale, lines = _headline_lines(result.headline, inside.width - 2, room)
    pitch = font.CAP_HEIGHT * scale + 5
    top = inside.top + (room - len(lines) * pitch) // 2 + 2
    for number, words in enumerate(lines):
        y = top + number * pitch + (_POP[age] if age < len(_POP) else 0)
        screen.heading(words, (inside.centerx, y), result.colour, scale=scale)
    for number, line in enumerate(figures):
        x, y = inside.centerx - _width(line) // 2, top + len(lines) * pitch + 1 + number * font.LINE_HEIGHT
        for words, ink in line:
            x = screen.text(words, (x, y), ink).right + _FIGURE_GAP


def _width(figures: list[Figure]) -> int:
    return sum(font.measure(words) + _FIGURE_GAP for words, _ in figures) - _FIGURE_GAP


def _figure_lines(figures: list[Figure], width: int) -> list[list[Figure]]:
    return [figures] if figures and _width(figures) <= width else [[figure] for figure in figures]


def _headline_lines(headline: str, width: int, height: int) -> tuple[int, tuple[str, ...]]:
    """Return the largest scale at which the headline fits without a word being broken, and its lines."""
    for scale in (3, 2):
        lines = font.wrap(headline, width // scale, True)
        if " ".join(lines) == headline and len(lines) * (font.CAP_HEIGHT * scale + 5) <= height:
            return scale, lines
    return 1, font.wrap(headline, width, True)
