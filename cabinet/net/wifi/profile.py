"""The cabinet's Wi-Fi profile, in NetworkManager's keyfile format. A file keeps the password off command lines."""

from cabinet.store.network_settings import Mode, NetworkSettings

PROFILE_NAME = "night-owl-arcade"
HOTSPOT_ADDRESS = "10.42.0.1"
_UUID = "5f0d3c1e-7a52-4b8e-9c64-2e1f6a90b7d3"


def profile_text(settings: NetworkSettings) -> str:
    """Return the profile, which is empty if the settings need no radio or name no network."""
    hotspot = settings.mode is Mode.HOTSPOT
    login = settings.hotspot if hotspot else settings.wifi
    if settings.mode not in (Mode.WIFI, Mode.HOTSPOT) or not login.name:
        return ""
    sections: dict[str, dict[str, object]] = {
        "connection": {"id": PROFILE_NAME, "uuid": _UUID, "type": "wifi", "autoconnect-priority": 100},
        # As a list of bytes, no name needs escaping. Power saving (2 is off) would delay every page.
        "wifi": {"ssid": "".join(f"{byte};" for byte in login.name.encode()), "powersave": 2},
    }
    if hotspot:
        sections["wifi"] |= {"mode": "ap", "band": "bg"}
        sections["ipv4"] = {"method": "shared", "address1": f"{HOTSPOT_ADDRESS}/24"}
        sections["ipv6"] = {"method": "disabled"}
    else:
        sections["wifi"] |= {"mode": "infrastructure", "hidden": "true"}  # asking by name finds both kinds
        sections["ipv4"] = sections["ipv6"] = {"method": "auto"}
    if login.password:
        password = login.password.replace("\\", "\\\\").replace(" ", "\\s")
        sections["wifi-security"] = {"key-mgmt": "wpa-psk", "psk": password}
        if hotspot:  # plain WPA2, without protected management frames (1 is off), which suits the most radios
            sections["wifi-security"] |= {"proto": "rsn;", "pairwise": "ccmp;", "group": "ccmp;", "pmf": 1}
    return "\n".join(
        f"[{name}]\n" + "".join(f"{key}={value}\n" for key, value in values.items())
        for name, values in sections.items()
    )
