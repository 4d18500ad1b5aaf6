"""Stand-ins for `nmcli` and `iw`. They are the only programs on the PATH, so no test can touch a real network."""

import shutil

_CAT = shutil.which("cat")
_NMCLI = f"""#!/bin/sh
cd "${{0%/*}}"
echo "${{0##*/}} $*" >>calls
[ -e stopped ] && echo "Error: NetworkManager is not running." >&2 && exit 8
case "$*" in
*"device show") {_CAT} devices ;;
*"wifi list"*) printf '40:Next door\\n82:The Owl: bar\\n61:\\n30:The Owl: bar\\n' ;;
*"connection up"*)
    [ -s refusal ] && {_CAT} refusal >&2 && exit 4
    {_CAT} joined >devices ;;
esac
exit 0
"""
_STATES = {20: "unavailable", 30: "disconnected", 70: "connecting (getting IP configuration)", 100: "connected"}


def _device(name, kind, state, profile, address):
    lines = [f"GENERAL.DEVICE:{name}", f"GENERAL.TYPE:{kind}", f"GENERAL.STATE:{state} ({_STATES[state]})"]
    return "\n".join([*lines, f"GENERAL.CONNECTION:{profile}", *[f"IP4.ADDRESS[1]:{address}/24"] * (state == 100), ""])


def _devices(cable, radio, address="192.168.1.60"):
    found = [_device("lo", "loopback", 100, "lo", "127.0.0.1"), _device("eth0", "ethernet", cable, "", "192.168.1.57")]
    if radio:
        found.append(_device("wlan0", "wifi", radio, "night-owl-arcade" * (radio > 30), address))
    return "\n".join(found)


class StandIns:
    def __init__(self, folder, patch):
        self.folder = folder
        folder.mkdir()
        for name in ("nmcli", "iw"):
            (folder / name).write_text(_NMCLI)
            (folder / name).chmod(0o755)
        patch.setenv("PATH", str(folder))
        self.set_devices()
        self.on_joining()

    def set_devices(self, cable=20, radio=30):
        (self.folder / "devices").write_text(_devices(cable, radio))

    def on_joining(self, refusal="", address="192.168.1.60"):
        (self.folder / "refusal").write_text(refusal and f"Error: Connection activation failed: {refusal}\n")
        (self.folder / "joined").write_text(_devices(20, 100, address))

    @property
    def calls(self):
        return (self.folder / "calls").read_text()
