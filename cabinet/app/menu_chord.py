"""The way into the service menu on a panel that has no service button: hold A, B and Start together."""

from cabinet.games.contract import BUTTONS, TICKS_PER_SECOND
from cabinet.scenes.scene import Scene, SceneId
from cabinet.store.milestones import SETUP_DONE
from cabinet.store.store import Store

CHORD_TICKS = 5 * TICKS_PER_SECOND


def has_other_way_in(store: Store) -> bool:
    """Return whether the chord and a touch screen's corner lead anywhere. It is never to a menu without a PIN."""
    return store.pin.is_set or _may_resume_setup(store)


def _may_resume_setup(store: Store) -> bool:
    return store.milestones.setup_is_unfinished and bool(store.settings.own["free_play"]) and not store.pin.is_set


def scene_for_operator(store: Store, by_service_button: bool) -> SceneId:
    """Return where a request for the menu leads. An owner who has reached the menu needs the set-up no more."""
    if _may_resume_setup(store) and not by_service_button:
        return SceneId.SETUP
    if store.milestones.setup_is_unfinished:
        store.milestones.set_setup_step(SETUP_DONE)
    return SceneId.SERVICE


class MenuChord:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._held_ticks = 0

    def completed(self, held: int, scene: Scene) -> bool:
        """Return whether the chord has just been held for long enough, outside a game. Called every tick."""
        between_games = scene.before_game or scene.is_idle or not scene.takes_coins
        self._held_ticks = self._held_ticks + 1 if held & BUTTONS == BUTTONS and between_games else 0
        return self._held_ticks == CHORD_TICKS and has_other_way_in(self._store)
