from tests.vm.bartop import ON_FBDEV


def assert_unprivileged_and_ready(bartop):
    bartop.wait("systemd to hear READY", lambda: bartop.unit("ActiveState") == "active")
    status = dict(line.split(":", 1) for line in bartop.run(f"cat /proc/{bartop.unit('MainPID')}/status").splitlines())
    assert set(status["Uid"].split()) == {bartop.run("id -u cabinet")} != {"0"}
    assert int(status["CapEff"], 16) == 0
    assert bartop.unit("NRestarts") == "0"


def test_power_on_reaches_attract_on_kmsdrm(boxed):
    boxed.power_on()
    boxed.reach("attract")
    boxed.see_motion("attract-kmsdrm")
    assert_unprivileged_and_ready(boxed)
    assert "/dev/dri/card0" in boxed.open_files()


def test_power_on_reaches_attract_on_the_frame_buffer(bartop):
    bartop.write("/etc/cabinet/wiring.toml", ON_FBDEV)
    bartop.shut_down()
    bartop.power_on()
    bartop.reach("attract")
    bartop.see_motion("attract-fbdev")
    assert_unprivileged_and_ready(bartop)
    assert "/dev/fb0" in bartop.open_files()
    assert "/dev/dri/card0" not in bartop.open_files()
