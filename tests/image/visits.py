"""What an owner does at the emulated cabinet, by its keys alone."""

import tempfile
from contextlib import suppress
from pathlib import Path

from systemd.image.host import run
from tests.service.at_the_menu import Operator
from tests.visitor import Visitor
from tests.vm.guest import PowerIsOff
from tests.vm.watched import ONLY_MATCHING

# The frame buffer is far cheaper to emulate than the GPU. It is saved as Notepad might save it.
ON_FBDEV = '\ufeff[display]\r\nkind = "fbdev"\r\n'.encode()
PLAYER = "up down left right a b start"


def make_stick(image, *files):
    megabytes = 64 + sum(file.stat().st_size for file in files) // 1_000_000
    image.unlink(missing_ok=True)
    run("mkfs.vfat", "-C", image, megabytes * 1024, capture_output=True)
    for file in files:
        run("mcopy", "-i", image, file, "::")
    return image


def read_from_stick(image, pattern, to_folder):
    run("mcopy", "-n", "-i", image, f"::{pattern}", to_folder)
    [file] = to_folder.glob(pattern)
    return file


def presses_to(*rows):
    """The presses that lead from the menu's top page to a row. The guest cannot be read, so a simulation finds them."""
    presses = []
    with tempfile.TemporaryDirectory() as data, Visitor(Path(data)) as cabinet:
        operator = Operator(cabinet).enter()
        for row in rows:
            if presses:
                operator.tap("a")
            while operator.cursor != row:
                presses.append("down")
                operator.tap("down")
                assert len(presses) < 100, f"the menu has no row {row}"
            presses.append("a")
    return presses


def choose_in_menu(virt, *rows):
    """Open the menu afresh and choose these rows. The log's news begin here."""
    if virt.scene == "service":
        virt.press("service")
        virt.reach("attract")
    virt.forget()
    virt.press("service")
    virt.reach("service")
    virt.press(*presses_to(*rows))


def hear(virt, words):
    virt.wait(f"`{words}` in the log", lambda: words in virt.news())


def play_a_paid_game(virt):
    virt.drop_coin()
    virt.begin_game()
    virt.clear_the_table()
    virt.sign()


def offer_update(virt, stick):
    """Plug in a stick that has one bundle, and have the menu check it."""
    virt.plug_in_stick(stick)
    choose_in_menu(virt, "system", "update")
    virt.wait("the menu's verdict", lambda: "is offered" in virt.news() or "was refused" in virt.news())
    virt.run("rest 1")


def begin_update(virt, stick):
    offer_update(virt, stick)
    assert "is offered" in virt.news()
    virt.screenshot("both-versions")
    virt.press("right")
    with suppress(PowerIsOff):  # a small bundle is in before the key is up
        virt.press("a")


def finish_update(virt):
    """Wait for the cabinet to restart by itself. The emulator ends at a restart."""
    virt.wait_until_off(seconds=3600, unless=lambda: "was refused" in virt.news())
    assert "the update is installed" in virt.news()


def save_on_stick(virt, stick, row):
    """Choose a row of the USB stick page that writes a zip file, and pull the stick once it has been let go."""
    virt.plug_in_stick(stick)
    choose_in_menu(virt, "stick", row)
    hear(virt, "Unmounted /dev/sda")
    virt.run("rest 1")
    virt.screenshot(f"{row}-saved")
    virt.pull_out_stick()
    return stick


def charge_for_one_quick_game(virt):
    virt.write("/run/settings.toml", ONLY_MATCHING)
    virt.run("cabinet settings import /run/settings.toml")
    virt.run("rest 2")  # a running cabinet follows within a second


def step_of_set_up(virt, presses, next_step):
    virt.press(*presses.split())
    hear(virt, f"set-up: {next_step}")
    virt.run("rest 0.5")


def skip_set_up(virt):
    virt.reach("setup")
    virt.run("rest 1")
    step_of_set_up(virt, "b right a", "skipped")
    virt.reach("attract")


def begin_set_up(virt):
    """Press each control, on a panel with one stick and no coin button of its own, and answer up to the restore."""
    virt.reach("setup")
    virt.run("rest 1")
    virt.see("set-up")
    step_of_set_up(virt, f"up {PLAYER} b service b {PLAYER} service a", "language")
    step_of_set_up(virt, "a", "time_zone")
    virt.press("a", rest=2)  # Europe
    step_of_set_up(virt, "a", "clock")
    step_of_set_up(virt, "down a", "start")


def walk_through_set_up(virt):
    begin_set_up(virt)
    step_of_set_up(virt, "a", "sound")
    step_of_set_up(virt, "up a", "prices")
    step_of_set_up(virt, "up a", "finished")
    virt.press("a")
    virt.reach("attract")


def restore_in_set_up(virt, stick):
    virt.plug_in_stick(stick)
    begin_set_up(virt)
    virt.press("down", "a")
    hear(virt, "Unmounted /dev/sda")
    virt.run("rest 1")
    virt.press("a", rest=4)  # the only backup, which is then read
    step_of_set_up(virt, "a right a", "restored")
    hear(virt, "restarting with the new wiring")
    virt.wait("the new wiring", lambda: "Scheduled restart" in virt.news())
    virt.forget()
    virt.reach("attract")
