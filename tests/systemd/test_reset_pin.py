"""The SD card's script that replaces or removes a forgotten PIN."""

import os
import subprocess

from systemd.image.layout import RECIPE
from tests.systemd.programs import Programs


def test_each_new_file_removes_or_sets_the_pin_once(tmp_path, monkeypatch):
    system_path, request = os.environ["PATH"], tmp_path / "reset-pin.txt"
    programs = Programs(tmp_path / "programs", monkeypatch)
    programs.add("cabinet")
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{system_path}")

    def resets_after_a_start():
        subprocess.run(["sh", RECIPE / "root/usr/lib/cabinet/reset-pin", tmp_path, tmp_path], check=True)
        return programs.calls.count(f"cabinet settings set service.pin  --data {tmp_path}")

    assert resets_after_a_start() == 0
    request.touch()
    assert (resets_after_a_start(), resets_after_a_start()) == (1, 1)
    os.utime(request, (1e9, 1e9))
    assert resets_after_a_start() == 2
    request.write_bytes(b"\xef\xbb\xbf0471\r\n")
    assert resets_after_a_start() == 2
    assert programs.calls[-1] == f"cabinet settings set service.pin 0471 --data {tmp_path}"
