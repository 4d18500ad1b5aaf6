"""An MQTT broker's address and login. No message or `repr` made here holds the password, or any part of a bad URL."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from cabinet.errors import BadInput

MAX_LOGIN_LENGTH = 1000
MAX_CERTIFICATE_BYTES = 1 << 20
PLAIN_PORT, TLS_PORT = 1883, 8883
_USES_TLS = {"mqtt": False, "tcp": False, "mqtts": True, "ssl": True, "tls": True}
_HOST_AND_PORT = re.compile(r"(?:\[([0-9a-fA-F:.]{2,45})\]|((?:[\w-]{1,63}\.)*[\w-]{1,63}\.?))(?::([0-9]{1,5}))?/?")
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]+-----END CERTIFICATE-----")


@dataclass(frozen=True)
class Broker:
    host: str
    port: int = PLAIN_PORT
    tls: bool = False
    user: str = ""
    password: str = field(default="", repr=False)
    certificates: str = field(default="", repr=False)  # of a private authority, as PEM; empty for the system's

    @property
    def url(self) -> str:
        """The address without the login, which is safe to show."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'mqtts' if self.tls else 'mqtt'}://{host}:{self.port}"


def parse_broker(url: str) -> Broker:
    """Read `mqtt[s]://[user[:password]@]host[:port]`. With no scheme, only port 8883 means TLS."""
    scheme, rest = found.groups() if (found := re.match(r"(\w+)://(.*)", url.strip(), re.DOTALL)) else ("", url.strip())
    if scheme and scheme.lower() not in _USES_TLS:
        raise BadInput("the broker's address must start with mqtt:// or mqtts://")
    login, _, place = rest.rpartition("@")  # so a password may hold @, / and # as they are
    address = _HOST_AND_PORT.fullmatch(place) if len(place) < 260 else None
    if not address or not 0 < int(address[3] or 1) <= 65535:
        raise BadInput("the broker's address must be like mqtts://broker.example:8883")
    if len(login) > MAX_LOGIN_LENGTH or not login.isprintable():
        raise BadInput(f"the broker's user and password must be one line of at most {MAX_LOGIN_LENGTH} characters")
    tls = _USES_TLS.get(scheme.lower(), address[3] == str(TLS_PORT))
    user, _, password = login.partition(":")
    port = int(address[3] or (TLS_PORT if tls else PLAIN_PORT))
    return Broker((address[1] or address[2]).lower(), port, tls, unquote(user), unquote(password))


def certificates_in(text: str, file_name: str) -> str:
    """Return the certificates of a PEM file, without any private key or comment beside them."""
    if found := _CERTIFICATE.findall(text):
        return "\n".join(found) + "\n"
    raise BadInput(f"{file_name} holds no certificate in PEM form")
