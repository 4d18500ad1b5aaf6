"""`cabinet web`: serve the boards to phones and a television, beside a running cabinet or without one."""

import argparse
import logging
import sys
from importlib.util import find_spec

from cabinet.errors import BadInput
from cabinet.options import Option
from cabinet.store.web_files import DEFAULT_HOST, DEFAULT_PORT, SETTING, set_wanted

MAX_PORT = 65535
_NEEDED = ("starlette", "uvicorn", "jinja2", "segno")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", type=_host, default=DEFAULT_HOST, metavar="H", help="0.0.0.0 lets phones in")
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, metavar="N", help="0 takes any that is free")
    parser.add_argument("--while-on", action="store_true", help=f"serve only while the setting {SETTING} is true")


def _host(text: str) -> str:
    if not text.strip():  # to a socket that would mean every network
        raise argparse.ArgumentTypeError("it cannot be empty")
    return text.strip()


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= MAX_PORT):
        raise argparse.ArgumentTypeError(f"it must be a number from 0 to {MAX_PORT}, not {text[:40]!r}")
    return int(text)


def run(args: argparse.Namespace) -> int:
    if missing := [name for name in _NEEDED if not find_spec(name)]:
        raise BadInput(
            f"this needs the net extra ({missing[0]} is missing): run `pip install '.[net]'` in the checkout"
        )
    # pygame loads its mixer, and every audio codec with it, unless that is missing. A server plays no sound.
    for module in ("pygame.mixer", "pygame.mixer_music"):
        sys.modules.setdefault(module, None)  # type: ignore[arg-type]
    from cabinet.app.game_loader import load_catalogue
    from cabinet.cli.running import StopSignals
    from cabinet.net.web.server import WebServer, listen
    from cabinet.store.peek import peek_settings

    signals = StopSignals()
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    if not args.while_on or peek_settings(args.data, [Option(SETTING, False)])[SETTING]:
        with listen(args.host, args.port) as listener:
            server = WebServer(args.data, load_catalogue(), listener)
            where = f"at {server.address}/ and {server.address}/tv" if server.address else "once there is a network"
            print(f"Serving the boards {where}", flush=True)
            server.run(lambda: signals.came or (args.while_on and not server.is_switched_on))
    if args.while_on and not signals.came:
        set_wanted(args.data, False)  # or systemd would start this again at once
    return 0
