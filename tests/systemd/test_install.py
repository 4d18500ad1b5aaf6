import os
import shutil
import subprocess
from pathlib import Path

import pytest

from cabinet.asset_files import asset_path
from cabinet.cli import install as command
from cabinet.cli.main import main
from tests.systemd.programs import Programs

UNIT = "etc/systemd/system/cabinet.service"
NETWORK_UNITS = ("network", "publish", "web")
WIRING = "etc/cabinet/wiring.toml"
CMDLINE = b"console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"
CONFIG = b"dtoverlay=vc4-kms-v3d\r\n[pi5]\r\narm_boost=1"
ANALYZE = shutil.which("systemd-analyze")


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    programs = Programs(tmp_path / "bin", monkeypatch)
    programs.add("systemctl", "systemd-sysusers", "systemd-tmpfiles", "udevadm")
    return programs


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = tmp_path / "a pi"
    (root / "boot/firmware").mkdir(parents=True)
    (root / "boot/firmware/cmdline.txt").write_bytes(CMDLINE)
    (root / "boot/firmware/config.txt").write_bytes(CONFIG)
    monkeypatch.setattr(command, "SYSTEM", root)
    return root


@pytest.fixture
def install(root, capsys):
    def run(*options, expect=0):
        assert main(["install", "--root", str(root), *options]) == expect
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def booted(root, monkeypatch):
    """Without --root, the command takes the folder for a running system, and itself for root."""
    (root / "run/systemd/system").mkdir(parents=True)
    monkeypatch.setattr(command, "_program", lambda: Path("/opt/cabinet/current/bin/cabinet"))
    monkeypatch.setattr(os, "geteuid", lambda: 0)


def contents(root):
    found = (path for path in root.rglob("*") if path.is_symlink() or path.is_file())
    return {str(path.relative_to(root)): path.readlink() if path.is_symlink() else path.read_bytes() for path in found}


def test_under_a_root_the_files_are_laid_and_nothing_is_started(root, install, programs):
    before = contents(root)
    install()
    laid = contents(root)
    assert sorted(laid.keys() - before.keys()) == [
        WIRING,
        "etc/polkit-1/rules.d/50-cabinet.rules",
        "etc/systemd/journald.conf.d/60-cabinet.conf",
        "etc/systemd/system/cabinet-clock.service",
        "etc/systemd/system/cabinet-clock.timer",
        *(f"etc/systemd/system/cabinet-{name}.{kind}" for name in NETWORK_UNITS for kind in ("path", "service")),
        UNIT,
        *(f"etc/systemd/system/multi-user.target.wants/cabinet-{name}.path" for name in NETWORK_UNITS),
        "etc/systemd/system/multi-user.target.wants/cabinet.service",
        "etc/systemd/system/timers.target.wants/cabinet-clock.timer",
        "etc/sysusers.d/cabinet.conf",
        "etc/tmpfiles.d/cabinet.conf",
        "etc/udev/rules.d/70-cabinet.rules",
        "usr/local/bin/cabinet",
    ]
    assert laid[WIRING] == asset_path("profiles", "example.toml").read_bytes()
    assert laid["etc/polkit-1/rules.d/50-cabinet.rules"].splitlines()[-1].startswith(b"// ")
    assert programs.calls == []


@pytest.mark.skipif(not ANALYZE, reason="needs systemd-analyze")
def test_systemd_has_no_word_against_the_unit(root, install):
    install()
    verdict = subprocess.run([ANALYZE, "verify", "--man=no", root / UNIT], capture_output=True, text=True)
    complaints = [line for line in verdict.stderr.splitlines() if "cabinet" in line]
    assert (verdict.returncode, complaints) == (0, [])  # a misplaced key is only warned of


def test_every_group_of_the_unit_is_made(root, install):
    install()
    [groups] = (line for line in (root / UNIT).read_text().splitlines() if line.startswith("SupplementaryGroups="))
    made = (root / "etc/sysusers.d/cabinet.conf").read_text().splitlines()
    assert {f"m cabinet {group}" for group in groups.partition("=")[2].split()} <= set(made)


def test_a_strict_umask_hides_nothing_from_the_service(root, install):
    usual = os.umask(0o077)
    try:
        install()
    finally:
        os.umask(usual)
    assert [(root / place).stat().st_mode & 0o777 for place in ("etc/cabinet", WIRING)] == [0o755, 0o644]


def test_a_second_run_has_nothing_to_do(install):
    install("--quiet-boot")
    assert install("--quiet-boot") == ""


def test_a_dry_run_says_all_and_does_nothing(root, install):
    before = contents(root)
    said = install("--dry-run", "--quiet-boot")
    assert contents(root) == before
    assert said.replace("would write", "wrote").replace("would link", "linked") == install("--quiet-boot")


def test_an_upgrade_replaces_our_files_and_keeps_edited_ones(root, install, monkeypatch):
    install()
    (root / WIRING).write_text('profile = "picade"\n')
    monkeypatch.setattr(command, "_program", lambda: Path("/opt/two/cabinet"))
    install()
    edited = (root / UNIT).read_text().replace("WatchdogSec=15", "WatchdogSec=60")
    assert "ExecStart=/opt/two/cabinet run" in edited
    (root / UNIT).write_text(edited)
    monkeypatch.setattr(command, "_program", lambda: Path("/opt/100% new/cabinet"))
    assert "cabinet.service.new" in install()
    assert (root / UNIT).read_text() == edited
    assert 'ExecStart="/opt/100%% new/cabinet" run' in (root / f"{UNIT}.new").read_text()
    assert (root / WIRING).read_text() == 'profile = "picade"\n'


def test_a_file_emptied_by_a_power_cut_is_laid_again(root, install):
    install()
    whole = contents(root)
    (root / UNIT).write_text("")
    install()
    assert contents(root) == whole


def test_removing_leaves_the_wiring_and_the_boot_files_as_they_were(root, install):
    before = contents(root)
    install("--quiet-boot")
    install("--remove")
    after = contents(root)
    assert after.pop(WIRING)
    assert after == before


def test_removing_keeps_a_copy_of_an_edited_file(root, install):
    install()
    (root / UNIT).write_text("mine")
    install("--remove")
    assert not (root / UNIT).exists()
    assert (root / f"{UNIT}.edited").read_text() == "mine"


@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n"])
def test_a_quiet_boot_stays_one_line_and_is_backed_up(root, install, ending):
    boot = root / "boot/firmware"
    (boot / "cmdline.txt").write_bytes(b"console=tty1 root=/dev/sda2 quiet loglevel=1" + ending)
    install("--quiet-boot")
    assert (boot / "cmdline.txt").read_bytes() == (
        b"console=tty3 root=/dev/sda2 quiet loglevel=1"
        b" logo.nologo vt.global_cursor_default=0 systemd.show_status=false\n"
    )
    assert (boot / "config.txt").read_bytes() == CONFIG + b"\n[all]\ndisable_splash=1\n"
    assert (boot / "config.txt.before-cabinet").read_bytes() == CONFIG


@pytest.mark.parametrize("option", ["--quiet-boot", "--remove"])
def test_each_change_is_on_the_disk_before_the_next_is_made(root, install, monkeypatch, option):
    if option == "--remove":
        install("--quiet-boot")
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    changed = [Path(line.split(maxsplit=1)[1]) for line in install(option).splitlines()]
    in_order = iter(synced)
    assert changed and all(path.parent.stat().st_ino in in_order for path in changed)


def test_a_boot_file_that_changed_since_is_not_rolled_back(root, install):
    install("--quiet-boot")
    cmdline = root / "boot/firmware/cmdline.txt"
    moved = cmdline.read_bytes().replace(b"0a1b2c3d", b"ffffffff")
    cmdline.write_bytes(moved)
    assert "cmdline.txt.before-cabinet" in install("--remove")
    assert cmdline.read_bytes() == moved


def test_a_quiet_boot_off_a_pi_is_refused_before_anything_changes(root, install):
    (root / "boot/firmware/config.txt").unlink()
    before = contents(root)
    assert "config.txt, which is missing" in install("--quiet-boot", expect=2)
    assert contents(root) == before


def test_a_root_that_is_a_file_or_empty_is_refused(root, capsys):
    assert main(["install", "--root", str(root / "boot/firmware/config.txt")]) == 2
    assert "is not a folder" in capsys.readouterr().err
    assert main(["install", "--dry-run", "--root", ""]) == 2
    assert "cannot be empty" in capsys.readouterr().err


def test_a_running_system_gets_its_user_and_only_a_running_cabinet_is_restarted(booted, programs):
    assert main(["install"]) == 0
    assert programs.calls[0] == "systemd-sysusers cabinet.conf"
    assert [call for call in programs.calls if "start" in call] == [
        "systemctl try-restart --no-block cabinet.service cabinet-*.service"
    ]


def test_removing_stops_the_cabinet_and_gives_the_login_back(booted, programs):
    main(["install"])
    earlier = len(programs.calls)
    assert main(["install", "--remove"]) == 0
    assert programs.calls[earlier] == "systemctl stop cabinet.service cabinet-*"
    assert programs.calls[-1] == "systemctl start --no-block getty@tty1.service"


def test_without_root_rights_it_says_to_use_sudo(root, booted, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert main(["install"]) == 2
    assert "sudo" in capsys.readouterr().err
    assert not (root / UNIT).exists()


def test_a_program_in_a_home_folder_is_refused(booted, monkeypatch, capsys):
    monkeypatch.setattr(command, "_program", lambda: Path("/home/pi/arcade/.venv/bin/cabinet"))
    assert main(["install"]) == 2
    assert "sudo make install" in capsys.readouterr().err
