"""Chooses the tune that suits the scene. The speaker streams it."""

from cabinet.asset_files import asset_folders
from cabinet.scenes.context import SceneContext
from cabinet.scenes.scene import MENUS_TUNE, Scene
from hardware.ports import Speaker, Tune

MUSIC_VOLUME = "music.volume"
URGENT_SUFFIX = "_urgent"


class Music:
    def __init__(self, context: SceneContext, speaker: Speaker) -> None:
        """List the music files at once, so that no frame has to."""
        self._context, self._speaker = context, speaker
        self._files = {path.stem.lower(): path for folder in asset_folders("music") for path in folder.glob("*.ogg")}
        self._tune: Tune | None = None

    @property
    def playing(self) -> str | None:
        """The name of the tune's file, without `.ogg`."""
        return self._tune.path.stem if self._tune else None

    def step(self, scene: Scene, blank: bool) -> None:
        settings = self._context.store.settings
        percent = settings.number(MUSIC_VOLUME)
        theme = None if blank or self._context.muted else _theme(scene)
        tune = None
        if theme in self._files and percent and self._speaker.volume_percent:
            urgent = self._files.get(theme + URGENT_SUFFIX) if scene.urgent else None
            tune = Tune(theme, urgent or self._files[theme])
        self._tune = tune
        self._speaker.play_music(tune, percent)


def _theme(scene: Scene) -> str | None:
    if scene.is_menu:  # the operator hears music only while setting its volume
        return MENUS_TUNE if scene.cursor == MUSIC_VOLUME else None
    return scene.tune and scene.tune.lower()
