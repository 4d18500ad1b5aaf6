"""Short, crowded evenings on panels of several sizes, in paid play and in an event, with nobody waiting their turn."""

import os
import random
from collections import Counter
from itertools import cycle

from cabinet.packs.shelf import add_pack
from cabinet.scenes.scene import SceneId
from cabinet.texts import languages
from tests.installed import GAMES
from tests.packs.making import EXAMPLE
from tests.soak import players, regulars
from tests.soak.bar import MINUTE, SECOND, Bar
from tests.soak.hands import BOTH_SIDES, Fingers, mashing

SIZES = ((800, 480), (768, 1024), (320, 240), (1920, 1080), (480, 800), (1280, 1024))
MINUTES = 60  # on each panel
FRAME_TICKS = 7
PATIENCE = 0.25
SET_UP_SECONDS = 40
COUNTED = ("coins", "cents", "test_coins", "test_cents", "plays")
CROWD = {
    players.masher: 8,
    players.toucher: 3,
    players.pair: 2,
    players.soloist: 1,
    regulars.lost_operator: 8,
    regulars.owner: 1,
    regulars.decorator: 1,
    regulars.wrong_clock: 1,
}


def run(folder, seed, scale):
    chance, played, frames, pages = random.Random(seed), Counter(), Counter(), set()
    for number, (size, language) in enumerate(zip(SIZES, cycle(languages()), strict=False)):
        home = folder / "x".join(map(str, size))
        (home / "stick").mkdir(parents=True)
        os.environ["CABINET_STICK"] = str(home / "stick")  # another cabinet's backup would bring its takings
        in_event = (number + seed) % 2
        if number % 3 == 2:
            add_pack(home / "data", EXAMPLE, GAMES)
        with Bar(home, seed + number, size) as bar:
            bar.played, bar.frames, bar.pages = played, frames, pages
            bar.frame_ticks, bar.patience = FRAME_TICKS, PATIENCE
            _fumble_the_set_up(bar, chance)
            bar.set(free_play=False, language=language, panel__sticks=2, panel__cocktail=chance.random() < 0.5)
            bar.set(maze__lives=1, matching__deck="3x2", rotation=chance.choice((0, 0, 90, 180)))
            if in_event:
                regulars.start_an_event(bar, chance)
            _crowd_round(bar, chance, MINUTES * MINUTE * scale)
            print(f"{home.name}, {'an event' if in_event else 'paid play'}: {bar.ticks} ticks, {dict(bar.tally)}")
    print(f"frames: {dict(frames)}")
    print(f"played: {dict(played)}")
    print(f"{len(pages)} kinds of menu page: {' '.join(sorted(pages))}")


def _fumble_the_set_up(bar, chance):
    """Hit anything in the first boot's pages. That can make any switch the coin, so the count starts afterwards."""
    bar.supervisor._enter(SceneId.SETUP)
    inputs, fingers = mashing(chance, (*BOTH_SIDES, "a", "a", "start")), Fingers(bar, chance)
    for _ in range(SET_UP_SECONDS * 2):
        bar.work(inputs, SECOND // 2, "setup")
        if bar.scene == "setup":
            fingers.fidget()
    fingers.lift_all()
    store = bar.store
    store.wait_for(store.settings.set_remap, {})
    store.wait_for(store.settings.reset)
    store.wait_for(store.pin.set, "")
    if bar.scene == "setup":
        bar.supervisor._enter(SceneId.ATTRACT)
    bar.tally = Counter({name: getattr(store.books.lifetime, name) for name in COUNTED})
    bar.check()


def _crowd_round(bar, chance, ticks):
    """Most visitors take over on whatever screen the last one left."""
    while bar.ticks < ticks:
        [visitor] = chance.choices(list(CROWD), CROWD.values())
        if visitor in (players.pair, players.soloist, players.toucher):  # the service button is quicker than waiting
            regulars.clear_the_screen(bar)
        visitor(bar, chance)
        regulars.tidy_up(bar, chance)
        bar.check()
    bar.walk_away()
    bar.check()
