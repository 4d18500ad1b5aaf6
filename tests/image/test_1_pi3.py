"""Case 1: the emulated Pi 3, from the card's own U-Boot to attract mode, and how long that takes."""

import threading
from contextlib import suppress
from pathlib import Path

import pytest

from systemd.image import slot
from systemd.image.build import UNTRIMMED_TREE
from systemd.image.card import copy_into
from systemd.image.host import linked_copy, put, run
from systemd.image.layout import SLOT_A
from systemd.image.program import COMMAND
from tests.image.boards import Pi3
from tests.image.sd_card import SdCard

MAX_SHARE_OF_STOCK = 0.6
RELEASE_UNIT = Path(__file__).with_name("release-1.0.0.service")


def hold_keys(pi):
    """Keep typing on the serial port, whose pins some panels use for buttons, until the kernel starts."""
    with suppress(OSError):
        port = pi.serial_port()
        port.settimeout(0.05)
        while pi.is_on and "Starting kernel" not in pi.log():
            with suppress(TimeoutError):
                port.sendall(b" \x03\r")
            with suppress(TimeoutError):
                while port.recv(1 << 16):
                    pass
        port.close()


def time_to_title(pi):
    """Return the guest's seconds and the host's processor seconds from power-on to the title."""
    pi.reach("attract")
    times = pi.seconds_on, pi.cpu_seconds
    assert "cabinet.service: Failed" not in pi.log(), "a restart spoils the timing"
    return times


@pytest.fixture(scope="module")
def shipped(card, data_in_use, folder):
    """One boot of the card that ships, with its times and its pictures."""
    card.fill_data_partition(data_in_use)
    with Pi3(card, folder) as pi:
        pi.power_on()
        fingers = threading.Thread(target=hold_keys, args=(pi,))
        fingers.start()
        pi.wait("systemd", lambda: "systemd" in pi.log().partition("Starting kernel")[2])
        fingers.join()
        splash = pi.screenshot("splash")
        times = time_to_title(pi)
        pi.see_motion("attract")
        return pi.log(), splash, times


def test_u_boot_ignores_held_keys_and_the_cabinet_reaches_attract_mode_with_pixels_that_change(shipped, card):
    log, _, _ = shipped
    assert "Starting slot A" in log and "Traceback" not in log
    assert card.boot_state() == {"BOOT_ORDER": "A", "BOOT_A_LEFT": "9", "BOOT_B_LEFT": "0"}


def test_the_boot_shows_the_owl_and_no_text(shipped):
    _, splash, _ = shipped
    assert len(splash.crop((160, 60, 480, 420)).getcolors()) >= 8
    splash.paste(splash.getpixel((0, 0)), (160, 60, 480, 420))
    assert len(splash.getcolors()) == 1


def test_the_title_comes_sooner_than_with_stock_units(shipped, data_in_use, folder):
    stock = linked_copy(UNTRIMMED_TREE, folder / "stock")
    units = stock / "etc/systemd/system"
    put(units / "cabinet.service", RELEASE_UNIT.read_text().replace("@PROGRAM@", str(COMMAND)))
    (units / "cabinet.service.d/image.conf").unlink()  # dbus.conf stays, since a crash would spoil the timing
    slot.make_file_system(stock, folder / "stock-slot.img")
    card = SdCard(folder / "stock.img").flash()
    run("fallocate", "--punch-hole", f"--offset={SLOT_A.offset}", f"--length={SLOT_A.size_mib}MiB", card)
    copy_into(card.path, SLOT_A.offset, folder / "stock-slot.img")
    card.fill_data_partition(data_in_use)
    with Pi3(card, stock.parent) as pi:
        pi.boots = 1  # so that its log is kept beside the other
        pi.power_on()
        stock_seconds, stock_cpu_seconds = time_to_title(pi)
    _, _, (seconds, cpu_seconds) = shipped
    print(f"Guest time: {seconds:.2f} s against {stock_seconds:.2f} s, or {seconds / stock_seconds:.2f}")
    print(f"Host CPU: {cpu_seconds:.0f} s against {stock_cpu_seconds:.0f} s, or {cpu_seconds / stock_cpu_seconds:.2f}")
    assert seconds <= MAX_SHARE_OF_STOCK * stock_seconds
