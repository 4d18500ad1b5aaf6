"""What the cabinet, which has no network, knows of it: the settings, and what the network's processes say.

It works through files alone, and every file is read or written by a background job.
"""

import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Surface

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.jobs import Jobs, ignore, log_failure
from cabinet.network_status import BrokerState, LinkState, LinkStatus, read_broker_state, read_link_status
from cabinet.scenes.qr_code import CAN_MAKE_CODES, make_code
from cabinet.store import web_files
from cabinet.store.db.writer import Done, Failed
from cabinet.store.identity import Identity
from cabinet.store.network_settings import (
    Mode,
    NetworkSettings,
    read_network_settings,
    save_network_settings,
    update_markers,
)
from cabinet.store.store import Store
from cabinet.texts import Refusal

CHECK_TICKS = 2 * TICKS_PER_SECOND
IDLE_CHECK_TICKS = 30 * TICKS_PER_SECOND  # with the network off, only a command can change anything

Change = Callable[[NetworkSettings], NetworkSettings]


class Network(NamedTuple):
    settings: NetworkSettings = NetworkSettings()
    link: LinkStatus = LinkStatus()
    broker: BrokerState = BrokerState.OFF
    hotspot_code: Surface | None = None  # at one pixel a module


class NetworkWatch:
    def __init__(self, store: Store, jobs: Jobs) -> None:
        self.latest = Network()
        self._store, self._jobs = store, jobs
        self._ticks = self._saves = 0
        self._jobs_under_way = 0
        self._has_failed = False
        self._files_in_use = threading.Lock()  # between the jobs, never on the frame thread

    def step(self) -> None:
        """Call it once a tick."""
        is_on = self.latest.link.state is not LinkState.OFF or self._web_is_on
        if self._ticks % (CHECK_TICKS if is_on else IDLE_CHECK_TICKS) == 0 and not self._jobs_under_way:
            self._submit(None, ignore, self._check_failed)
        self._ticks += 1

    def change(self, change: Change, done: Done[None], failed: Failed) -> None:
        """Store the settings that `change` makes of the stored ones. It runs in the background, and may refuse."""
        self._submit(change, done, failed)

    @property
    def _web_is_on(self) -> bool:
        return bool(self._store.settings[web_files.SETTING])

    def _submit(self, change: Change | None, done: Done[None], failed: Failed) -> None:
        def answered(network: Network) -> None:
            self._jobs_under_way -= 1
            if saves == self._saves:  # or a later change has overtaken it
                self.latest, self._has_failed = network, False
            done(None)

        def refused(refusal: Refusal) -> None:
            self._jobs_under_way -= 1
            failed(refusal)

        self._saves += change is not None
        self._jobs_under_way += 1
        saves = self._saves
        self._jobs.submit(partial(self._read, change, self._store.identity, self._web_is_on), answered, refused)

    def _read(self, change: Change | None, cabinet: Identity, web_is_on: bool) -> Network:
        data, before = self._store.folder, self.latest
        with self._files_in_use:
            settings = read_network_settings(data)
            if change:
                settings = change(settings).with_hotspot_login(cabinet)
                save_network_settings(data, settings)
            else:
                update_markers(data, settings)  # the power may have gone between the settings and their markers
        code = None
        if settings.mode is Mode.HOTSPOT and CAN_MAKE_CODES:
            known = before.hotspot_code if settings.hotspot == before.settings.hotspot else None
            code = known or make_code(settings.hotspot.qr_text)
        link = read_link_status(data, settings.needs_network or web_is_on)
        return Network(settings, link, read_broker_state(data, settings.broker is not None), code)

    def _check_failed(self, refusal: Refusal) -> None:
        if not self._has_failed:
            log_failure(refusal)
        self._has_failed = True
