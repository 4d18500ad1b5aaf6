"""An edition is everything that the server hands out, rendered once for all who ask."""

import gzip
import hashlib
import io
import json
import logging
import sqlite3
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cabinet.app.memory import give_back_memory
from cabinet.games.catalogue import Catalogue
from cabinet.net.web.standings import Standings
from cabinet.net.web.store_access import STORE_FAULTS, empty_store, reading
from cabinet.net.web.theme import Theme, load_theme, theme_stamp
from cabinet.store.days import business_day, follow_zone, sane_seconds
from cabinet.store.db.snapshot import BOARD_LENGTH, Span
from cabinet.store.db.state import State, read_state
from cabinet.texts import ENGLISH, Texts, languages

logger = logging.getLogger(__name__)

ASSETS = Path(__file__).with_name("assets")
PAGES = ("phone", "tv")

_templates = Environment(
    loader=FileSystemLoader(ASSETS / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Frame(NamedTuple):
    """What every page has around its content. When its stamp changes, an open page loads itself again."""

    texts: Texts
    title: str
    subtitle: str
    emblem: str
    address: str
    in_event: bool
    stamp: str

    def render(self, template: str, **values: object) -> str:
        return _templates.get_template(f"{template}.html").render(frame=self, t=self.texts, **values)


@dataclass(frozen=True)
class Edition:
    version: str
    frame: Frame
    files: Mapping[str, bytes]
    parts: Mapping[str, str]  # the HTML of each panel, in order, and of the latest scores, by the element's id
    pages: Mapping[str, bytes]  # gzipped
    boards_json: bytes


class EditionMaker:
    """Watches the store and makes editions. It uses the disk, so it belongs to the worker thread."""

    def __init__(self, data: Path, games: Catalogue) -> None:
        self.state = State()  # as last read
        self._data, self._games = data, games
        self._sources: object = None
        self._theme: Theme
        self._theme_stamp: object = None
        self._own_files = {path.name: path.read_bytes() for path in (ASSETS / "files").iterdir()}
        self._fault = ""

    def first_edition(self, address: str) -> Edition:
        """Return an edition in any case: one with empty boards if the store cannot be read."""
        if edition := self.next_edition(address):
            return edition
        with empty_store() as db:
            return self._edition(db, 0, address)

    def next_edition(self, address: str) -> Edition | None:
        """Return a new edition if the store has changed. While it cannot be read, the last edition stays."""
        try:
            with reading(self._data) as db:
                self.state = state = read_state(db)
                follow_zone(state.settings)
                today = business_day(sane_seconds(time.time()), state.day_ends_hour)
                sources = state, today, address, theme_stamp(self._data, state.event)
                edition = None if sources == self._sources else self._edition(db, today, address)
        except STORE_FAULTS as fault:
            if repr(fault) != self._fault:
                logger.warning("the boards cannot be read: %s", str(fault) or "a later version wrote the store")
            self._fault = repr(fault)
            return None
        self._sources, self._fault = sources, ""
        return edition

    def _edition(self, db: sqlite3.Connection, today: int, address: str) -> Edition:
        state = self.state
        if (stamp := theme_stamp(self._data, state.event)) != self._theme_stamp:
            self._theme, self._theme_stamp = load_theme(self._data, state.event, self._games), stamp
            give_back_memory()
        files = self._own_files | self._theme.files | ({"address.svg": _qr_svg(address)} if address else {})
        frame = self._frame(files, address)
        standings = Standings(db, state, today, self._games, frame.texts)
        parts = {
            f"panel-{_digest(panel.game, panel.board, panel.span)}": frame.render(
                "panel", panel=panel, length=BOARD_LENGTH
            )
            for panel in standings.panels()
        }
        latest = frame.render("latest", latest=standings.latest)
        version = _digest(frame.stamp, latest, *parts, *parts.values())
        values = {"panels": parts, "latest": latest, "version": version, "spans": list(Span)}
        pages = {page: gzip.compress(frame.render(page, **values).encode(), 6) for page in PAGES}
        boards_json = json.dumps(standings.as_json()).replace("<", "\\u003c").encode()
        return Edition(version, frame, files, parts | {"latest": latest}, pages, boards_json)

    def _frame(self, files: Mapping[str, bytes], address: str) -> Frame:
        event = self.state.event
        wanted = (event and event.language, self.state.settings.get("language"), ENGLISH)
        texts = Texts(next(str(language) for language in wanted if language in languages()))
        own_title, own_subtitle = self._theme.name or texts("title.name"), texts("web.boards")
        title, subtitle = (event.title or event.name, event.subtitle) if event else (own_title, own_subtitle)
        stamp = _digest(texts.language, title, subtitle, str(bool(event)), *files.values())
        return Frame(texts, title, subtitle, self._theme.emblem, address, bool(event), stamp)


def _qr_svg(address: str) -> bytes:
    file = io.BytesIO()
    segno.make_qr(address, error="M").save(file, kind="svg", border=3, light="#fff", omitsize=True)
    return file.getvalue()


def _digest(*parts: str | bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part.encode() if isinstance(part, str) else part)
        digest.update(b"\0")
    return digest.hexdigest()[:12]
