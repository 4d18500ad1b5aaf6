import pytest

from tests.vm.debian import run

WRITE_AND_RELEASE = """
    from hardware.usb_stick import open_stick

    stick = open_stick()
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
    bartop.qmp("blockdev-add", driver="file", filename=str(stick), **{"node-name": system})
    bartop.qmp("device_add", driver="usb-storage", drive=system, id=system, removable=True)
    bartop.wait("the stick", lambda: bartop.attempt("lsblk -no FSTYPE /dev/sda") == (0, system), every=1)
    bartop.in_the_unit(WRITE_AND_RELEASE)
    assert "/dev/sda" not in bartop.run("cat /proc/mounts")
    assert "Ľubica,950".encode() in stick.read_bytes()
    assert bartop.run("mount -o ro,iocharset=utf8 /dev/sda /mnt; ls /mnt; umount /mnt") == "výsledky ș.csv"
    bartop.qmp("device_del", id=system)
    bartop.wait("the stick to go", lambda: bartop.attempt("test -e /dev/sda")[0], every=1)
