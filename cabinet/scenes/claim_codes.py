"""The cabinet's side of the boards on phones: the server's address, and a claim for each score that awaits a name.

It works through files alone, and every file is read or written by a background job.
"""

from collections import deque
from dataclasses import dataclass
from functools import partial

from pygame import Surface

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.jobs import Jobs, ignore, log_failure
from cabinet.scenes.qr_code import CAN_MAKE_CODES, make_code, on_card
from cabinet.store import web_files
from cabinet.store.claims import LIFETIME_SECONDS, PATH_PREFIX, Claims, new_token
from cabinet.store.db.snapshot import Entry
from cabinet.store.store import Store
from cabinet.texts import Refusal

CHECK_TICKS = 5 * TICKS_PER_SECOND
OPENED_CHECK_TICKS = TICKS_PER_SECOND // 2


@dataclass(repr=False)  # a token must never reach a log
class ClaimCode:
    """A claim as the name screen shows it."""

    token: str
    ends_at_tick: int
    picture: Surface | None = None  # until the claim is stored
    is_opened: bool = False  # a phone has its page
    is_void: bool = False  # it could not be stored, the server has gone, or it has expired
    is_busy: bool = True  # a job is under way for it

    @property
    def path(self) -> str:
        return PATH_PREFIX + self.token


class ClaimCodes:
    def __init__(self, store: Store, jobs: Jobs) -> None:
        self.address = ""  # of the boards; empty if phones cannot reach them
        self.address_code: Surface | None = None  # at one pixel a module
        self.assumed_address = ""  # for a simulated cabinet, which shows codes with no server running
        self._store, self._jobs = store, jobs
        self._claims = Claims(store.folder)
        self._issued: deque[ClaimCode] = deque()
        self._ticks = 0
        self._was_on: bool | None = None
        self._checking = self._has_failed = False

    @property
    def is_on(self) -> bool:
        return CAN_MAKE_CODES and bool(self._store.settings[web_files.SETTING])

    def step(self) -> None:
        """Follow the setting and the server's address, and end old claims. Call it once a tick."""
        self._ticks += 1
        is_on = self.is_on
        if not self._checking and (is_on != self._was_on or (is_on and self._ticks % CHECK_TICKS == 0)):
            self._was_on, self._checking = is_on, True
            self._jobs.submit(partial(self._check, is_on), self._checked, self._check_failed)
        if self._issued and self._issued[0].ends_at_tick <= self._ticks:
            code = self._issued.popleft()
            code.is_void = True
            self._jobs.submit(partial(self._claims.remove, code.token), ignore, log_failure)

    def issue(self, entry: Entry, side: int) -> ClaimCode | None:
        """Start a claim for a score, with a picture of this many pixels a side. None if no phone could use it."""
        if not (self.is_on and (self.address or self.assumed_address) and self._store.scores.is_saved(entry)):
            return None
        code = ClaimCode(new_token(), self._ticks + LIFETIME_SECONDS * TICKS_PER_SECOND)
        cabinet_id = self._store.identity.id

        def store_and_draw() -> Surface | None:
            if not (address := self._read_address()):
                return None
            self._claims.issue(code.token, cabinet_id, entry)
            return on_card(make_code(address + PATH_PREFIX, code.token), side)

        def drawn(picture: Surface | None) -> None:
            code.picture, code.is_void, code.is_busy = picture, picture is None, False

        def failed(refusal: Refusal) -> None:
            drawn(None)
            log_failure(refusal)

        self._issued.append(code)
        self._jobs.submit(store_and_draw, drawn, failed)
        return code

    def watch(self, code: ClaimCode) -> None:
        """Find out, now and then, whether a phone has opened a claim. Call it each tick that its code is shown."""

        def checked(is_opened: bool) -> None:
            code.is_opened, code.is_busy = is_opened, False

        code.is_void |= not self.is_on
        if not (code.is_busy or code.is_opened) and self._ticks % OPENED_CHECK_TICKS == 0:
            code.is_busy = True
            self._jobs.submit(partial(self._claims.is_opened, code.token), checked, log_failure)

    def _read_address(self) -> str:
        return web_files.read_address(self._store.folder) or self.assumed_address

    def _check(self, is_on: bool) -> tuple[str, Surface | None]:
        web_files.set_wanted(self._store.folder, is_on)
        address = self._read_address() if is_on else ""
        if address == self.address:
            return address, self.address_code
        return address, make_code(address) if address else None

    def _checked(self, found: tuple[str, Surface | None]) -> None:
        self._checking = self._has_failed = False
        self.address, self.address_code = found

    def _check_failed(self, refusal: Refusal) -> None:
        if not self._has_failed:
            log_failure(refusal)
        self._checked(("", None))
        self._has_failed = True
