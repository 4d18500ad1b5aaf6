"""Visitors who come to play. Each takes the bar and a source of chance, and may leave on any screen."""

from tests.soak.bar import MINUTE, SECOND
from tests.soak.hands import PLAYER_CONTROLS, Fingers, mashing

MAX_COINS = 12
MAX_PRESSES = 8


def player(bar, chance):
    """Pay, pick a game, a mode and options, play as the bot would, sign, and perhaps have one more go."""
    begin_a_game(bar, chance)
    while bar.scene == "play":
        _play_as_the_bot(bar, chance)
        if bar.scene != "thanks":
            return
        bar.wait(chance.randrange(2 * SECOND, 6 * SECOND))
        bar.tap("left", "right", "start")
        _sign(bar, chance)
        if bar.scene == "leaderboard" and chance.random() < 0.4:
            bar.drop_coin()
            bar.tap("start", "start")


def soloist(bar, chance):
    """Play whichever mode for one has been played least."""
    if _open_rarest_mode(bar, "stick", at_once=False):
        _pay_and_start(bar, ("coin",), lambda: bar.press("start"))
        _play_as_the_bot(bar, chance)
        bar.wait(3 * SECOND)
        bar.press("start")
        _sign(bar, chance)


def pair(bar, chance):
    """Two friends pay at their own chutes for the mode for two that has been played least, and have rematches."""
    if not _open_rarest_mode(bar, "stick", at_once=True):
        return
    for rematch in range(chance.choice((2, 2, 3))):
        _pay_and_start(bar, ("coin", "coin2"), lambda: bar.press(chance.choice(("start", "start2"))))
        bar.played["rematch"] += bool(rematch) and bar.scene == "play"
        _play_as_the_bot(bar, chance)
        while bar.scene == "play":  # they have lost interest, so it ends by itself
            bar.wait(SECOND)
        if bar.scene != "thanks":
            return
        bar.wait_for_target("back")
    bar.press("b2")
    for _ in range(2):
        _sign(bar, chance)


def toucher(bar, chance):
    """Play the game that fingers have played least, by touch alone, with a palm and a second finger in the way."""
    game = min(bar.supervisor.context.games(), key=lambda game: bar.played[game.id, "touch"])
    for target in ("start", game.id):
        _touch_if_offered(bar, target)
    fingers = Fingers(bar, chance)
    if bar.scene == "intro" and (
        modes := [target for target in bar.supervisor.scene.targets() if target.startswith(f"{game.id}.mode=")]
    ):
        bar.touch(chance.choice(modes))
    _pay_and_start(bar, ("coin",), lambda: _touch_if_offered(bar, "play"))
    leaves = bar.ticks + chance.randrange(20 * SECOND, 3 * MINUTE) * bar.patience
    while bar.scene != "attract" and bar.ticks < leaves:
        fingers.fidget()
        bar.wait(chance.randrange(12))
    fingers.lift_all()


def masher(bar, chance):
    """Hit both sticks, every button and the glass, and drop coins and spikes into both chutes."""
    fingers = Fingers(bar, chance)
    for _ in range(chance.randrange(1, 6)):
        inputs = mashing(chance, ticks_between=chance.choice((1, 4, 15)))
        touch_share, stops = chance.choice((0, 0.02, 0.3)), bar.ticks + chance.randrange(40 * SECOND) * bar.patience
        while bar.ticks < stops:
            bar.hands.make(next(inputs))
            bar.wait(1)
            if chance.random() < touch_share:
                fingers.fidget()
        bar.hands.let_go()
        bar.drop_coin(chance.choice((0, 1, 3, 30)), chance.choice(("coin", "coin2")))
    fingers.lift_all()


def begin_a_game(bar, chance):
    for _ in range(chance.randrange(3)):
        bar.drop_coin(chance.randrange(1, 12))
    for controls in (("left", "right"), ("up", "up", "right", "right"), ()):
        if bar.scene != "play":
            bar.press("start")
        while controls and chance.random() < 0.6:
            bar.press(chance.choice(controls))
    for _ in range(4):
        if bar.scene == "intro":
            bar.drop_coin()
            bar.press("start")


def _open_rarest_mode(bar, way, at_once):
    """Steer from attract to the intro of the mode with the fewest plays. Returns whether it got there."""
    context = bar.supervisor.context
    offered = [(game, mode) for game in context.games() for mode in context.modes(game) if mode.at_once == at_once]
    if not offered:
        return False
    game, mode = min(offered, key=lambda choice: bar.played[choice[0].id, choice[1].id, way])
    bar.press("start")
    for _ in range(MAX_PRESSES):
        if bar.scene == "select":
            bar.press("start" if bar["cursor"] == game.id else "right")
    for _ in range(MAX_PRESSES):
        if bar.scene == "intro" and game.mode(context.session.options) != mode:
            bar.press("right")
    return bar.scene == "intro"


def _pay_and_start(bar, chutes, press_start):
    """On the intro or the winner's page, drop a coin into each chute until start is accepted."""
    for _ in range(MAX_COINS):
        if bar.scene in ("intro", "thanks"):
            for chute in chutes * (not bar.supervisor.context.free_play):
                bar.drop_coin(chute=chute)
            press_start()


def _touch_if_offered(bar, target):
    if target in bar.supervisor.scene.targets():
        bar.touch(target)


def _play_as_the_bot(bar, chance):
    if bar.scene == "play":
        bot = bar.supervisor.scene.match.new_bot(chance.getrandbits(32))
        # A bot counts on every press being heard.
        inputs = mashing(chance) if bar.stuck or bar.store.settings.remap else iter(bot.move, None)
        bar.work(inputs, round(chance.randrange(5 * SECOND, 8 * MINUTE) * bar.patience), "play")


def _sign(bar, chance):
    letters = mashing(chance, (*PLAYER_CONTROLS[:-1], "a", "a2"), 20)
    bar.work(letters, round(chance.randrange(20 * SECOND) * bar.patience), "name")
    if bar.scene == "name" and chance.random() < 0.8:
        bar.press("start")
    bar.wait(chance.randrange(3 * SECOND))
