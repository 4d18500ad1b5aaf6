"""A stand-in for the SD card's system: its version, its kernel's command line, and a `rauc` that reads text files.

The refusals are RAUC 1.13's own words; `make image-test` meets the real ones.
"""

import json

from hardware.host.linux import LinuxHost
from tests.systemd.programs import Programs

RUNNING = "1.0.0 2026-06-01 0a1b2c3"
NEWER = "1.1.0 2026-09-14 4d5e6f7"
# A bundle's first line is what `rauc info` prints, and its second what `rauc install` does. "!" marks a refusal.
RAUC = """
for last; do :; done
case $1 in
    status) exit ;;
    info) read -r answer < "$last" ;;
    install) printf '  0%% Installing\\n 57%% Copying image to rootfs.1\\n'; { read -r _; read -r answer; } < "$last" ;;
esac
case $answer in !*) echo "${answer#!}" >&2; echo "Installing failed" >&2; exit 1 ;; esac
echo "$answer"
"""
WRONG_KEY = "!signature verification failed: Verify error: self-signed certificate"
CUT_OFF = "!Invalid bundle format: Signature size (7216400394519483648) exceeds bundle size"
DAMAGED = "!LastError: Installation error: Failed updating slot rootfs.1: Error reading from file: Input/output error"
NO_SLOT = "!LastError: Installation error: Destination device '/dev/card3' not found"


def bundle(version=NEWER, compatible="night-owl-arcade-pi", info=None, install="100% Installing done."):
    return f"{info or json.dumps({'compatible': compatible, 'version': version})}\n{install}\n"


REFUSED_BUNDLES = {
    "signature": bundle(info=WRONG_KEY),
    "incomplete": bundle(info=CUT_OFF),
    "other_product": bundle(compatible="thermostat"),
    "damaged": bundle(install=DAMAGED),
    "failed": bundle(install=NO_SLOT),
}


def stand_in_for_the_card(folder, monkeypatch, boot_arguments=""):
    """Return the stand-in programs, which record their calls."""
    files = {"proc/cmdline": f"rauc.slot=A ro {boot_arguments}", "usr/share/cabinet/version": RUNNING}
    for name, text in {**files, "usr/share/cabinet/packages.txt": "rauc 1.13-3"}.items():
        (folder / "card" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "card" / name).write_text(f"{text}\n")
    monkeypatch.setenv("CABINET_CARD", str(folder / "card"))
    programs = Programs(folder / "programs", monkeypatch)
    programs.add("rauc", script=RAUC)
    programs.add("systemctl")
    monkeypatch.setattr(LinuxHost, "power", lambda _, action, real=LinuxHost.power: real(LinuxHost(True), action))
    return programs
