from tests.vm.bartop import ON_FBDEV, needs_pins
from tests.vm.image import INSTALL_SECONDS
from tests.vm.watched import COIN_CENTS

MAKE = "make -s -C /srv/checkout"


def test_a_failed_upgrade_leaves_the_old_version_playing(bartop):
    bartop.set_up(ON_FBDEV, paid=False)
    bartop.reach("attract")
    before = bartop.unit("MainPID"), bartop.run("readlink /opt/cabinet/current")
    status, said = bartop.attempt(f"PIP_FIND_LINKS=/nowhere {MAKE} install", INSTALL_SECONDS)
    assert status and "any earlier one is untouched" in said
    assert (bartop.unit("MainPID"), bartop.run("readlink /opt/cabinet/current")) == before
    bartop.see_motion("failed-upgrade")


@needs_pins
def test_an_upgrade_keeps_data_and_edits_and_an_uninstall_gives_the_login_back(bartop):
    bartop.set_up(ON_FBDEV + "# my own note\n")
    bartop.reach("attract")
    bartop.drop_coin()
    boot_files = bartop.run("tail /boot/firmware/*")
    bartop.run("echo '# and another' >> /etc/udev/rules.d/70-cabinet.rules")
    bartop.run("""sed -i 's/^__version__.*/__version__ = "99.0"/' /srv/checkout/cabinet/__init__.py""")

    print(bartop.run(f"{MAKE} install ARGS=--quiet-boot", INSTALL_SECONDS))
    bartop.wait("the new version to play", lambda: "Started cabinet.service" in bartop.news().partition("Stopped")[2])
    assert bartop.run(f"cat /proc/{bartop.unit('MainPID')}/cmdline").startswith("/opt/cabinet/b/")
    assert bartop.run("cabinet --version") == "cabinet 99.0"
    assert (bartop.books()["cents"], bartop.run("cabinet settings get matching.deck")) == (COIN_CENTS, "2x2")
    bartop.run("grep 'my own note' /etc/cabinet/wiring.toml && grep 'and another' /etc/udev/rules.d/70-cabinet.rules")
    bartop.run("grep logo.nologo /boot/firmware/cmdline.txt")
    bartop.begin_game()  # on the credit from before
    playing = bartop.see_motion("upgraded")

    print(bartop.run(f"{MAKE} uninstall"))
    bartop.wait("a login prompt", lambda: bartop.attempt("grep -a login: /dev/vcs1")[0] == 0, every=1)
    bartop.wait("the picture to go", lambda: bartop.screenshot("uninstalled") != playing)
    assert bartop.run("find /etc /opt /usr/local -name '*cabinet*' | sort").split() == [
        "/etc/cabinet",
        "/etc/udev/rules.d/70-cabinet.rules.edited",
    ]
    assert bartop.run("tail /boot/firmware/*") == boot_files
    bartop.run("test -s /var/lib/cabinet/cabinet.db")
    bartop.cut_power()
