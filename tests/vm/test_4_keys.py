import pytest

from tests.vm.bartop import ON_FBDEV, WIRING

# Left Alt is button b, so a player sends the console's "next terminal" by accident.
ESCAPES = ("esc", "q", "ctrl c", "ctrl z", "ctrl backslash", "alt f4", "alt right", "alt left", "ctrl alt f3")


@pytest.mark.parametrize("wiring", [WIRING, ON_FBDEV], ids=["kmsdrm", "fbdev"])
def test_keys_reach_the_game_and_no_login_prompt(bartop, wiring, request):
    bartop.set_up(wiring)
    bartop.reach("attract")
    process, attract = bartop.unit("MainPID"), bartop.see("keys-attract")
    bartop.keys("5")
    bartop.wait("the coin key to show", lambda: bartop.coins_shown)
    bartop.press_until("play", lambda: bartop.keys("1"))
    bartop.see_change(f"keys-play-{request.node.callspec.id}", attract)
    for keys in (*"root", "ret", *ESCAPES):
        bartop.keys(*keys.split())
        assert bartop.run("cat /sys/class/tty/tty0/active") == "tty1", keys
    bartop.see_motion("keys-afterwards")
    assert bartop.unit("MainPID") == process
    assert bartop.run("ps -e -o tty=,pid= | grep '^tty[0-9]'").split() == ["tty1", process]
    assert bartop.unit("ActiveState") == "active"
