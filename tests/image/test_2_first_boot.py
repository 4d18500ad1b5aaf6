"""Case 2: a new card on the GPU's driver, from the set-up to a leaderboard, and what it leaves open to the network."""

import zipfile

from systemd.image.build import built_version
from systemd.image.host import run
from systemd.image.layout import DATA
from tests.image.sd_card import CARD_MIB
from tests.image.visits import (
    charge_for_one_quick_game,
    make_stick,
    play_a_paid_game,
    read_from_stick,
    save_on_stick,
    walk_through_set_up,
)

LISTENERS = "ss --listening --tcp --udp --vsock --numeric --no-header 2>/dev/null"


def test_a_new_card_is_set_up_by_keys_on_kmsdrm(virt):
    virt.power_on()
    walk_through_set_up(virt)
    virt.see_motion("attract")
    assert "/dev/dri/card0" in virt.open_files()
    assert virt.unit("NRestarts") == "0"


def test_a_game_is_played_to_the_leaderboard(virt):
    charge_for_one_quick_game(virt)
    play_a_paid_game(virt)
    virt.see("leaderboard")
    assert virt.every_score() == virt.scores_shown != []


def test_the_system_is_read_only_and_the_data_has_grown_to_the_card(virt):
    assert "Read-only file system" in virt.attempt("touch /usr/new")[1]
    assert int(virt.run("df --output=size --block-size=1M /var | tail -1")) > 0.9 * (CARD_MIB - DATA.start_mib)
    assert virt.run("systemctl --failed --no-legend") == ""
    assert virt.run("ls /var/log/journal/$(cat /etc/machine-id)") == "system.journal"


def test_there_is_no_password_and_no_listening_port(virt):
    assert {password[0] for password in virt.run("cut -d: -f2 /etc/shadow").split("\n")} <= {"*", "!"}
    assert virt.attempt(LISTENERS)[1] == ""
    assert set(virt.attempt("systemctl is-active ssh NetworkManager")[1].split()) == {"inactive"}


def test_the_menu_writes_a_support_file_to_a_stick(virt, folder):
    stick = save_on_stick(virt, make_stick(folder / "stick.img"), "support")
    with zipfile.ZipFile(read_from_stick(stick, "cabinet-support-*.zip", folder)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    print(parts["doctor.txt"])
    assert built_version() in parts["versions.txt"] and "linux-image" in parts["versions.txt"]
    assert "shown scene=leaderboard" in parts["cabinet.log"] and "Linux version" in parts["kernel.log"]
    assert "storage" in parts["doctor.txt"] and "FAULT" not in parts["doctor.txt"]


def test_a_key_on_the_boot_partition_lets_its_owner_in_by_ssh(virt, card, folder):
    run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key")
    virt.shut_down()
    as_notepad_saves = b"\xef\xbb\xbf" + (folder / "key.pub").read_bytes().replace(b"\n", b"\r\n")
    card.save_on_boot_partition("authorized_keys.txt", as_notepad_saves)
    virt.power_on()
    virt.wait("the ssh server", lambda: ":22 " in virt.attempt(LISTENERS)[1], every=2)
    virt.write("/run/key", (folder / "key").read_text())
    login = "ssh -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -q root@127.0.0.1"
    assert virt.attempt(f"{login} true")[0] == 255
    assert virt.run(f"chmod 600 /run/key; {login} -i /run/key whoami") == "root"
    virt.wait("the network", lambda: virt.attempt("systemctl is-active NetworkManager")[0] == 0, every=2)
    virt.reach("attract")  # and not the set-up again
