import pytest

from systemd.image.host import run

WRITE_AND_RELEASE = """
    from hardware.usb_drive import open_drive

    stick = open_drive()
    volume = stick.mount()
    assert not volume.read_only, volume
    (volume.folder / "výsledky ș.csv").write_text("Ľubica,950", encoding="utf-8")
    stick.release()
"""


@pytest.mark.parametrize("system", ["vfat", "exfat"])
def test_the_sandboxed_cabinet_mounts_writes_and_releases_a_stick(bartop, tmp_path, system):
    stick = tmp_path / "stick.img"
    run("truncate", "--size=64M", stick)
    run(f"mkfs.{system}", stick)
    bartop.plug_in_stick(stick)
    bartop.in_the_unit(WRITE_AND_RELEASE)
    assert "/dev/sda" not in bartop.run("cat /proc/mounts")
    assert "Ľubica,950".encode() in stick.read_bytes()
    assert bartop.run("mount -o ro,iocharset=utf8 /dev/sda /mnt; ls /mnt; umount /mnt") == "výsledky ș.csv"
    bartop.pull_out_stick()
