"""Every mode of every game under inputs far faster than a person's, with a frame after each tick that had one."""

import random
from collections import Counter
from itertools import product

from pygame import Rect, Surface

from cabinet.games.contract import FACTS, STICKS, SWIPES, Inputs
from cabinet.replay.match import GameFault, Match
from cabinet.texts import Texts, languages
from cabinet.ui.screen import Screen
from tests.installed import GAMES
from tests.soak.hands import mashing

ROUNDS = 100  # games of each mode
MAX_TICKS, ENDING_TICKS = 900, 300
CANVASES = ((320, 240), (400, 240), (341, 256), (240, 320), (224, 288))


def run(folder, seed, scale):
    chance, counts = random.Random(seed), Counter()
    modes = [(game, mode) for game in GAMES.values() for mode in game.modes]
    for number, (_, (game, mode)) in enumerate(product(range(max(1, round(ROUNDS * scale))), modes)):
        counts["games"] += 1
        try:
            _play(game, mode, chance, counts)
        except GameFault as fault:
            counts["FAULTS"] += 1
            (folder / f"{number}.replay").write_bytes(fault.report.to_bytes())
            print(f"{number}.replay, {mode.id}: {fault}\n{fault.report.crash.traceback[-400:]}")
    print(dict(counts))
    assert not counts["FAULTS"]


def _play(game, mode, chance, counts):
    screen = Screen(Surface(chance.choice(CANVASES)), Texts(chance.choice(languages())))
    options = {option.key: option.nudge(option.default, chance.randint(-2, 2)) for option in game.options}
    options |= {**FACTS, STICKS: max(mode.min_sticks, chance.choice((1, 2))), f"{game.id}.mode": mode.id}
    match = Match(game, options, screen).begin(chance.getrandbits(32))
    presses, touch_share = mashing(chance, ticks_between=chance.choice((1, 4, 30))), chance.choice((0.02, 0.3, 0.6))
    for _ in range(MAX_TICKS):
        if match.result is not None:
            break
        target = chance.choice([*match.targets(), *SWIPES]) if chance.random() < touch_share else None
        inputs = Inputs(*next(presses), target)
        match.step(inputs)
        if inputs.pressed or target:
            screen.touch = bool(target)
            screen.begin_frame(screen.canvas)
            match.draw()
            counts["frames"] += 1
    if match.result is None:
        match.give_up()
    match.verdict()
    for tick in range(ENDING_TICKS):
        if match.step_finale() is None:
            match.step(next(presses))
            if tick % 10 == 0:
                match.draw_outro(Rect(0, 0, 208, 180))
        elif tick % 10 == 0:
            match.draw()
