import json

import pytest

from tests.vm.bartop import ON_FBDEV, PINS, WIRING, needs_pins

CONNECTOR = "/sys/class/drm/card0-Virtual-1/status"


def test_systemd_has_no_word_against_the_unit(bartop):
    assert bartop.run("systemd-analyze verify --man=no /etc/systemd/system/cabinet.service") == ""


@needs_pins
def test_the_doctor_finds_no_fault_beside_a_live_cabinet_and_then_a_planted_one(bartop):
    bartop.set_up(paid=False)
    bartop.reach("attract")
    print(bartop.run("cabinet doctor"))
    findings = {finding["check"]: finding["status"] for finding in json.loads(bartop.run("cabinet doctor --json"))}
    assert {check for check, status in findings.items() if status != "ok"} == {"sound"}  # the guest has no card
    status, said = bartop.attempt("chmod g= /dev/gpiochip0; cabinet doctor; s=$?; chmod g=rw /dev/gpiochip0; exit $s")
    assert (status, "cabinet may not open /dev/gpiochip0" in said) == (1, True)


def test_roots_commands_leave_nothing_that_the_cabinet_cannot_write(bartop):
    bartop.set_up(ON_FBDEV)
    bartop.reach("attract")
    bartop.run("cabinet settings set credit.cents 20 && cabinet backup /root/all.backup")
    bartop.stop()
    bartop.run("cabinet restore /root/all.backup && cabinet books && cabinet scores")
    bartop.run("cabinet deck import /opt/cabinet/current/lib/python3*/site-packages/pygame/examples/data --name x")
    assert bartop.run("find /var/lib/cabinet ! -user cabinet") == ""


@pytest.mark.parametrize("signal", ["TERM", "HUP"])
@needs_pins
def test_a_signal_ends_it_cleanly_and_loses_no_money(bartop, signal):
    bartop.set_up(ON_FBDEV)
    bartop.reach("attract")
    bartop.drop_coin()
    bartop.begin_game()
    bartop.run(f"kill -{signal} {bartop.unit('MainPID')}")
    bartop.wait("a clean exit", lambda: "cabinet.service: Deactivated successfully" in bartop.news(), seconds=10)
    bartop.reach("attract")
    bartop.begin_game()  # with no second coin
    assert bartop.books()["refunds"] == 1


def test_a_broken_wiring_file_is_shown_on_the_screen_and_takes_no_coins(bartop):
    bartop.set_up(WIRING.replace("meter = 12", "meetr = 12"), paid=False)
    bartop.reach("out_of_order")
    bartop.run("rest 2")  # for the scene to open
    bartop.see("broken-wiring")
    assert "did you mean meter" in bartop.news()
    assert not bartop.output("lockout")


@needs_pins
def test_a_late_or_replugged_monitor_gets_a_picture_with_coins_locked_out_meanwhile(bartop):
    bartop.stop()
    bartop.run(f"echo off > {CONNECTOR}")
    bartop.set_up(paid=False)
    bartop.wait("the complaint", lambda: "no monitor" in bartop.news())
    process = bartop.unit("MainPID")
    bartop.run("rest 100")  # longer than the unit may take to start
    assert (bartop.unit("ActiveState"), bartop.scene, bartop.output("lockout")) == ("activating", None, False)
    for name in ("monitor-late", "monitor-replugged"):
        bartop.run(f"echo detect > {CONNECTOR}")
        bartop.wait("coins to be let in", lambda: bartop.output("lockout"))
        bartop.see_motion(name)
        assert (bartop.unit("ActiveState"), bartop.unit("MainPID")) == ("active", process)
        bartop.run(f"echo off > {CONNECTOR}")
        bartop.wait("coins to be locked out", lambda: not bartop.output("lockout"))
    bartop.run(f"echo detect > {CONNECTOR}")


def test_restarts_never_give_up(bartop):
    bartop.set_up(ON_FBDEV, paid=False)
    killed = set()
    while len(killed) < 8:  # systemd's usual limit is five in ten seconds
        command = "systemctl show cabinet --value --property MainPID"
        process = bartop.wait("a new process", lambda: {bartop.run(command)} - killed - {"0"}).pop()  # noqa: B023
        bartop.run(f"kill -KILL {process}")
        killed.add(process)
    bartop.forget()
    bartop.reach("attract")


def test_the_cabinet_may_set_the_clock_forwards_and_back(bartop):
    for moment in (2_200_000_000, 2_100_000_000):
        bartop.in_the_unit(f"from hardware.host.linux import LinuxHost; LinuxHost(True).set_clock({moment})")
        assert 0 <= int(bartop.run("rest 3; date +%s")) - moment < 300
    bartop.cut_power()


@needs_pins
def test_the_shutdown_button_powers_off(bartop):
    bartop.set_up(ON_FBDEV, paid=False)
    bartop.reach("attract")
    bartop.run(f"close {PINS['shutdown']}")
    bartop.wait_until_off()
    assert "reboot: Power down" in bartop.log()
