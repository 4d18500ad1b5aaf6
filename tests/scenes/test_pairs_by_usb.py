"""Two friends at one cabinet, each on a USB encoder. SDL's virtual joysticks feed the real drivers."""

import pytest

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP, Inputs
from hardware.control_bits import BIT
from tests.installed import GAMES
from tests.usb_encoders import usb_ports

AT_ONCE = [(game.id, mode.id) for game in GAMES.values() for mode in game.modes if mode.at_once]
HAT_OF_BIT = {UP: 1, RIGHT: 2, DOWN: 4, LEFT: 8}
MAX_TICKS = {"maze": 20 * 60}  # two bots would last for many levels, so they let go


def play_as_the_bot(cabinet, encoders, max_ticks):
    """Work each encoder as the bot's side says. Returns the inputs that were meant, tick by tick."""
    bot, meant = cabinet.supervisor.scene.match.new_bot(0), []
    while cabinet.scene == "play" and len(meant) < max_ticks:
        meant.append(bot.move())
        hold(encoders, meant[-1])
        cabinet.wait(1)
    hold(encoders, Inputs())
    return meant


def hold(encoders, inputs):
    for player, encoder in enumerate(encoders, 1):
        held = inputs.side(player).held
        encoder.sdl.SDL_JoystickSetVirtualHat(
            encoder.handle, 0, sum(HAT_OF_BIT[way] for way in HAT_OF_BIT if held & way)
        )
        for button in ("a", "b", "start"):
            encoder.flip(button, bool(held & BIT[button]))


@pytest.mark.parametrize(
    ("game", "mode"), [pytest.param(*pair, marks=[pytest.mark.long] * (pair[0] != "matching")) for pair in AT_ONCE]
)
def test_a_pair_goes_from_attract_to_the_rematch(cabinet, tmp_path, game, mode):
    cabinet.set(panel__sticks=2, free_play=False, matching__deck="3x2", maze__lives=1)
    with usb_ports(cabinet, tmp_path) as ports:
        encoders = first, second = ports.plug_in("1.2"), ports.plug_in("1.3")
        for encoder in encoders * 2:
            encoder.press("coin")
            cabinet.wait(10)
        assert (cabinet.scene, cabinet["credits"]) == ("select", 4)
        second.press(*["right"] * list(GAMES).index(game), "start")
        for _ in range(5):
            if cabinet.supervisor.context.session.options[f"{game}.mode"] != mode:
                first.press("right")
        first.press("start")
        match = cabinet.supervisor.scene.match
        assert (cabinet.scene, match.game.id, match.mode.id, cabinet["credits"]) == ("play", game, mode, 2)

        meant = play_as_the_bot(cabinet, encoders, MAX_TICKS.get(game, 10 * 60 * 60))
        heard = list(match.replay().inputs())[-len(meant) :]
        assert [inputs.held for inputs in heard] == [inputs.held for inputs in meant]
        assert all(any(inputs.side(player).held for inputs in heard) for player in (1, 2))

        cabinet.wait_for("thanks")
        cabinet.wait_for_target("start")
        assert {"wins!" if match.verdict().winner else "A draw!", "Rematch"} <= set(cabinet.look()["texts"])
        second.press("start")
        assert (cabinet.scene, cabinet.supervisor.scene.match.mode.id, cabinet["credits"]) == ("play", mode, 0)
