"""Signing a score by phone. It uses the disk, so it belongs to the worker thread, which takes one form at a time."""

import hashlib
import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cabinet.games.catalogue import Catalogue
from cabinet.net.web import store_access
from cabinet.net.web.edition import Frame
from cabinet.net.web.limits import Refused
from cabinet.rude_names import is_rude
from cabinet.scenes.score_words import rank_words, score_unit
from cabinet.store.claims import Claims
from cabinet.store.db.snapshot import UNSIGNED
from cabinet.store.db.state import Event, read_state
from cabinet.store.guests import MAX_DETAIL_LETTERS
from cabinet.store.placings import Placing, StoredScore, read_placing, read_score
from cabinet.store.scores import BAR_LETTERS, EVENT_LETTERS, tidy_name
from cabinet.texts import Texts
from cabinet.ui import font

logger = logging.getLogger(__name__)

_NO = ("", "0", "no", "off", "false")  # as the value of `consent`


class ClaimedScore(NamedTuple):
    score: StoredScore
    placing: Placing
    game: str
    board: str
    event: Event | None
    filters_names: bool

    @property
    def max_letters(self) -> int:
        return EVENT_LETTERS if self.event else BAR_LETTERS

    @property
    def consent(self) -> str:
        return self.event.consent if self.event else ""

    @property
    def fields(self) -> dict[str, str]:
        """The labels of the event's fields, by their names in the form."""
        return {f"field{number}": label for number, label in enumerate(self.event.fields if self.event else (), 1)}

    @property
    def question(self) -> str:
        """A digest of the consent text and the fields, so that nobody agrees to words that they were not shown."""
        return hashlib.sha256("\n".join([self.consent, *self.fields.values()]).encode()).hexdigest()[:12]


class Answer(NamedTuple):
    status: int
    html: str


class Signing:
    def __init__(self, data: Path, games: Catalogue) -> None:
        self._data, self._games = data, games
        self._claims = Claims(data)

    def show_form(self, frame: Frame, token: str) -> Answer:
        """Return a claim's page. Raises Refused if the token is no good."""
        claimed = self._open_score(token)
        self._claims.note_opened(token)
        return Answer(200, self._render(frame, "claim", claimed, form={}, fault=""))

    def take_form(self, frame: Frame, token: str, form: Mapping[str, str]) -> Answer:
        """Sign the score and use up the token, or return the form as it was typed, with what is wrong."""
        claimed, texts = self._open_score(token), frame.texts
        name = _spelled(form.get("name", ""), claimed.max_letters)
        agrees = bool(claimed.consent) and form.get("consent", "").lower() not in _NO
        details = {label: form.get(field, "") for field, label in claimed.fields.items()}
        if agrees and form.get("question", claimed.question) != claimed.question:
            return self._ask_again(frame, claimed, {"name": form.get("name", "")}, 409, texts("web.refused.changed"))
        if fault := _name_fault(texts, claimed, name):
            return self._ask_again(frame, claimed, form, 422, fault)
        if agrees and any(len(detail) > MAX_DETAIL_LETTERS for detail in details.values()):
            return self._ask_again(frame, claimed, form, 422, texts("web.refused.too_long", n=MAX_DETAIL_LETTERS))
        try:
            entry = store_access.sign(self._data, self._games, claimed.score.id, name, details if agrees else None)
        except store_access.STORE_FAULTS as failure:
            logger.warning("a name could not be stored: %s", failure)
            return self._ask_again(frame, claimed, form, 503, texts("web.refused.not_stored"))
        if entry.name != name:  # it was signed at the cabinet, or deleted, a moment ago
            raise Refused(410, "signed")
        with suppress(Refused):
            claimed = self._read_score(token)  # for the place that it has under this name
        self._claims.remove(token)
        dropped = not agrees and any(details.values())
        return Answer(200, self._render(frame, "signed", claimed, name=name, dropped=dropped))

    def _open_score(self, token: str) -> ClaimedScore:
        claimed = self._read_score(token)
        if claimed.score.name != UNSIGNED:
            raise Refused(410, "signed")
        if not (claimed.score.listed or claimed.score.also_ran):
            raise Refused(404, "unknown")
        if claimed.event and claimed.event.frozen:
            raise Refused(409, "frozen")
        return claimed

    def _read_score(self, token: str) -> ClaimedScore:
        if not (claim := self._claims.find(token)):
            raise Refused(404, "unknown")
        try:
            with store_access.reading(self._data) as db:
                state, score = read_state(db), read_score(db, claim.score_id)
                if not (score and claim.is_for(state.cabinet_id, score.entry)):
                    raise Refused(404, "unknown")
                placing = read_placing(db, score.id, score.day)
                game, board = db.execute("SELECT game, board FROM boards WHERE id = ?", (score.board,)).fetchone()
        except store_access.STORE_FAULTS:
            raise Refused(503, "not_stored") from None
        event = next((event for event in state.events if event.id == score.event), None)
        return ClaimedScore(score, placing, game, board, event, bool(state.settings.get("name_filter", True)))

    def _ask_again(
        self, frame: Frame, claimed: ClaimedScore, form: Mapping[str, str], status: int, fault: str
    ) -> Answer:
        return Answer(status, self._render(frame, "claim", claimed, form=form, fault=fault))

    def _render(self, frame: Frame, template: str, claimed: ClaimedScore, **values: object) -> str:
        texts, game = frame.texts, self._games.get(claimed.game)
        return frame.render(
            template,
            claimed=claimed,
            board_title=game.board_title(texts, claimed.board) if game else "",
            unit=score_unit(texts, game, claimed.board) if game else "",
            rank=rank_words(texts, claimed.placing),
            max_detail_letters=MAX_DETAIL_LETTERS,
            **values,
        )


def _spelled(typed: str, max_letters: int) -> str:
    """Return a name as it would be stored, but not cut to fit. Short initials get dashes, as at the cabinet."""
    name = tidy_name(" ".join(typed.split()), 2 * EVENT_LETTERS)
    return name.ljust(BAR_LETTERS, "-") if name and max_letters == BAR_LETTERS else name


def _name_fault(texts: Texts, claimed: ClaimedScore, name: str) -> str:
    if name == UNSIGNED or not font.measure(name):
        return texts("web.refused.blank")
    if claimed.filters_names and is_rude(name):
        return texts("name.refused")
    if len(name) > claimed.max_letters:
        return texts("web.refused.too_long", n=claimed.max_letters)
    if missing := font.undrawable(name):
        return texts("web.refused.letters", letters=missing)
    return ""
