"""The record to beat, as the select screen and the intro show it."""

from typing import NamedTuple

from pygame import Rect

from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext
from cabinet.scenes.score_words import score_unit
from cabinet.store.db.snapshot import Span
from cabinet.store.scores import UNSIGNED
from cabinet.ui import font
from cabinet.ui.palette import LIGHT_YELLOW, SILVER, WHITE
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

RECORD_HEIGHT = font.LINE_HEIGHT + font.CAP_HEIGHT
_CROWN_WIDTH = 14


class Record(NamedTuple):
    holder: str
    score: str  # with its unit; empty while the board is


def record_for(context: SceneContext, match: Match) -> Record | None:
    """Return the record on a match's board, or tonight's for a daily mode. A mode for two may have none to beat."""
    game, board, texts = match.game, match.board(), context.screen.texts
    top = context.store.scores.top(game.id, board, Span.TODAY if match.mode.daily else Span.ALL_TIME)
    if match.mode.at_once:
        alone = Match(game, game.in_mode(match.options, game.modes[0]), context.screen)
        if not top or (not alone.mode.at_once and alone.board() == board):
            return None
    if not top:
        return Record(texts("record.none"), "")
    try:
        unit = score_unit(texts, game, board)
    except Exception as error:
        raise match.fault("score_unit", error) from error
    score = texts("record.score", unit=unit, points=top[0].points)
    return Record(texts("record.unsigned") if top[0].name == UNSIGNED else top[0].name, score)


def draw_record(screen: Screen, area: Rect, record: Record | None) -> None:
    """Draw a crown, the holder and the score, in the middle of an area."""
    if record is None:
        return
    holder = font.shorten(record.holder, area.width - _CROWN_WIDTH)
    left = area.centerx - (font.measure(holder) + _CROWN_WIDTH) // 2
    top = area.centery - (RECORD_HEIGHT if record.score else font.CAP_HEIGHT) // 2
    screen.put(sprite("owl", "crown", swap="" if record.score else "3yY>les"), (left, top - 1))
    screen.text(holder, (left + _CROWN_WIDTH, top), LIGHT_YELLOW if record.score else SILVER)
    if record.score:
        screen.text(record.score, (area.centerx, top + font.LINE_HEIGHT), WHITE, "centre", width=area.width)
