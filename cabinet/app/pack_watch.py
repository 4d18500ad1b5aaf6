"""Keeps the running cabinet in step with the packs on its card, whether the menu, a command or a restore changed them.

The packs are read and checked by one job. A second puts them to use, but only while no game or demo is on the screen.
A third fills the games' caches again. No frame reads a file.
"""

import logging
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from cabinet.asset_files import asset_folders
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.jobs import ignore, log_failure
from cabinet.packs.in_use import pack_look, packs_in_use, use_packs
from cabinet.packs.pack import Pack
from cabinet.packs.shelf import read_packs, shelf_stamp
from cabinet.replay.match import GameFault, Match
from cabinet.rude_names import rude_names_fault
from cabinet.scenes.context import SceneContext
from cabinet.scenes.scene import Scene
from cabinet.texts import Refusal, Texts, catalogue, languages
from cabinet.ui import font
from cabinet.ui.look import covering
from cabinet.ui.screen import Screen
from hardware.ports import Speaker

logger = logging.getLogger(__name__)

CHECK_TICKS = TICKS_PER_SECOND
MENU_CHECK_TICKS = 12  # the operator is looking at the list


class _Found(NamedTuple):
    stamp: object
    packs: list[Pack]


class _Loaded(NamedTuple):
    texts: Texts
    sound_folders: list[Path]


class PackWatch:
    def __init__(self, context: SceneContext, speaker: Speaker) -> None:
        """Take up the packs at once, since the cabinet is still starting."""
        self.changing = False  # the games' data is being swapped, so no game may begin
        self._context, self._speaker = context, speaker
        self._store, self._screen = context.store, context.screen
        self._checking = False
        self._found: _Found | None = None
        self._stamp = shelf_stamp(self._store.folder)
        if self._stamp or packs_in_use():
            use_packs(self._store.folder, read_packs(self._store.folder, context.catalogue))
            self._store.settings.reread_choices()
            self._screen.texts = Texts(self._store.settings.text("language"))
            self._show(_Loaded(self._screen.texts, asset_folders("sounds")))

    def step(self, scene: Scene) -> bool:
        """Look for a change, and take it up if nobody is playing. Returns true if attract mode must start afresh."""
        if self.changing or self._checking or not (scene.is_idle or scene.is_menu):
            return False
        if found := self._found:
            self._found, self._stamp, self.changing = None, found.stamp, True
            self._context.jobs.submit(partial(self._use, found.packs), self._used, self._failed)
            return scene.is_idle
        if self._screen.tick % (MENU_CHECK_TICKS if scene.is_menu else CHECK_TICKS) == 0:
            self._checking = True
            self._context.jobs.submit(self._read_if_changed, self._checked, self._failed)
        return False

    def _read_if_changed(self) -> _Found | None:
        stamp = shelf_stamp(self._store.folder)
        return None if stamp == self._stamp else _Found(stamp, read_packs(self._store.folder, self._context.catalogue))

    def _checked(self, found: _Found | None) -> None:
        self._checking, self._found = False, found

    def _use(self, packs: list[Pack]) -> _Loaded:
        """Swap the asset folders, and read again all that a frame would otherwise have to."""
        use_packs(self._store.folder, packs)
        rude_names_fault()
        for language in languages():
            catalogue(language)
        if backdrop := pack_look().backdrop:
            covering(backdrop, self._screen.size)
        texts = Texts(self._screen.texts.language)
        font.prepare(texts)
        return _Loaded(texts, asset_folders("sounds"))

    def _used(self, loaded: _Loaded) -> None:
        self.changing = False
        self._store.settings.reread_choices()
        self._show(loaded)
        unseen = Screen(Surface(self._screen.size, 0, 32), self._screen.texts)
        unseen.wear(self._screen.look)
        matches = [Match(game, self._context.usual_options(game), unseen) for game in self._context.games()]
        self._context.jobs.submit(partial(_warm_up, matches), ignore, log_failure)

    def _show(self, loaded: _Loaded) -> None:
        if loaded.texts.language == self._screen.texts.language:
            self._screen.texts = loaded.texts
        self._screen.wear(pack_look())
        self._speaker.set_folders(loaded.sound_folders)
        for pack in packs_in_use():
            if pack.fault:
                logger.warning("the pack %s is left out: %s", pack.name, pack.fault)

    def _failed(self, refusal: Refusal) -> None:
        self.changing = self._checking = False
        log_failure(refusal)


def _warm_up(matches: list[Match]) -> None:
    for match in matches:
        with suppress(GameFault):  # if it comes again in play, it is reported there
            match.warm_up()
