"""Golden games: a replay each, and a digest of all that happened in it. Run this to record those that are missing.

`GOLDEN` has the first release's. Each game lists its later ones in `<game>.toml`: a table a name, with `options`,
`bot_ticks` and `random_ticks`.
"""

import json
import tomllib
from hashlib import sha256
from pathlib import Path

from cabinet.games.contract import FACTS, A, Inputs
from cabinet.games.dice import Dice
from cabinet.replay.file import Replay, read_replay
from cabinet.replay.recording import InputRecorder
from tests.installed import GAMES

HERE = Path(__file__).parent
SEED = 1991
# name: options, the ticks that the bot plays, and the ticks of random input after that
GOLDEN = {
    **{game: ({}, 9000, 0) for game in GAMES},
    "logic-mashed": ({"logic.holes": True, "logic.repeats": False, "logic.rows": 10}, 900, 4000),
    "logic-duel": ({"logic.setter": "duel", "logic.rows": 10}, 0, 30000),
    "matching-mashed": ({"matching.deck": "6x4"}, 900, 2000),
    "maze-arcade": ({"maze.rules": "arcade"}, 9000, 3000),
    "maze-two-players": ({"maze.players": 2}, 1500, 6000),
}
GOLDEN |= {
    name: (table["options"], table["bot_ticks"], table["random_ticks"])
    for path in sorted(HERE.glob("*.toml"))
    for name, table in tomllib.loads(path.read_text()).items()
}


def digest(replay):
    rules, happened = replay.game.rules(replay.seed, replay.options), sha256()
    for tick, inputs in enumerate(replay.inputs()):
        if rules.result is not None:
            break
        rules.step(inputs)
        happened.update(json.dumps([rules.score, rules.cursor, rules.state() if tick % 10 == 0 else None]).encode())
    return f"{happened.hexdigest()[:32]} {[score.points for score in rules.result or ()] or rules.score}"


def record(name):
    game, (options, bot_ticks, random_ticks) = GAMES[name.partition("-")[0]], GOLDEN[name]
    options = {**game.defaults(), **FACTS, **options}
    rules, recorder, dice, held = game.rules(SEED, options), InputRecorder(), Dice(SEED), 0
    bot = game.bot(rules, SEED)
    while rules.result is None and recorder.ticks < bot_ticks + random_ticks:
        before, held = held, dice.pick([0, 1, 2, 4, 8, 8, 16, 16, 16, 32, 64]) if dice.chance(10) else held
        held = 0 if rules.cursor == "yes" and held == A else held  # or Logic would soon be given up
        inputs = bot.move() if recorder.ticks < bot_ticks else Inputs(held, held & ~before)
        recorder.add(inputs)
        rules.step(inputs)
    return Replay(game, SEED, options, recorder.ticks, recorder.runs())


def load(name):
    return read_replay((HERE / f"{name}.replay").read_bytes(), GAMES)


if __name__ == "__main__":
    for name in GOLDEN:
        if not (HERE / f"{name}.replay").exists():
            replay = record(name)
            (HERE / f"{name}.replay").write_bytes(replay.to_bytes())
            (HERE / f"{name}.digest").write_text(digest(replay) + "\n")
            print(f"recorded {name}: {replay.ticks} ticks, {digest(replay)}")
