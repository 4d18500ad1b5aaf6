"""Finds the command, gives it `--data` and `--config`, and turns every refusal into one line and exit code 2."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import platformdirs

from cabinet import __version__
from cabinet.errors import BadInput, abridged
from hardware.errors import HardwareError

# A command's module is imported only when it is asked for, since some need Linux or an extra.
COMMANDS = {
    "run": "run the cabinet (the default)",
    "simulate": "drive the whole cabinet from a script, with no screen",
    "settings": "list, get or set the operator's settings",
    "scores": "list the leaderboards",
    "books": "show takings and plays",
    "statement": "show the takings of a month or a collection",
    "alerts": "list what needs the operator's attention",
    "event": "create, end or export an event",
    "web": "serve the boards to phones and a television",
    "deck": "import photos as the faces of cards",
    "pack": "add, list or remove data packs: looks, mazes, cards, languages, sounds",
    "network": "show the network's state, or load its settings from a file",
    "publish": "report this cabinet to an MQTT broker",
    "route": "list the cabinets that report to an MQTT broker",
    "backup": "save everything to one file",
    "restore": "bring a backup back",
    "replay": "watch a replay or a crash report",
    "doctor": "check this machine and say how to mend each fault",
    "install": "lay the system files",
    "bench": "measure frame time, start-up and memory",
}
INSTALLED_DATA = Path("/var/lib/cabinet")
INSTALLED_WIRING = Path("/etc/cabinet/wiring.toml")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(message)


def _common_parser() -> _Parser:
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data", type=_path, metavar="DIR", help="where scores, books and settings are kept")
    parser.add_argument("--config", type=_path, metavar="FILE", help="the wiring file")
    return parser


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("it cannot be empty")
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 - Path's own raises on an unknown user


def _default_data() -> Path:
    return INSTALLED_DATA if INSTALLED_DATA.is_dir() else platformdirs.user_data_path("bartop-cabinet")


def _default_wiring(data: Path) -> Path | None:
    own = platformdirs.user_config_path("bartop-cabinet") / "wiring.toml"
    return next((path for path in (INSTALLED_WIRING, own, data / "wiring.toml") if os.path.exists(path)), None)  # noqa: PTH110


def _overview() -> str:
    commands = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
    return f"usage: cabinet [COMMAND] [--data DIR] [--config FILE] ...\n\n{commands}\n\nEach command has a --help."


def _dispatch(arguments: Sequence[str]) -> int:
    common_parser = _common_parser()
    common, rest = common_parser.parse_known_args(arguments)
    if rest[:1] in (["-h"], ["--help"], ["help"], ["--version"]):
        print(f"cabinet {__version__}" if rest[0] == "--version" else _overview())
        return 0
    name = rest.pop(0) if rest and not rest[0].startswith("-") else "run"
    if name not in COMMANDS:
        raise BadInput(f"there is no command {name!r}: the commands are {', '.join(COMMANDS)}")
    command = import_module(f"cabinet.cli.{name}")
    parser = _Parser(f"cabinet {name}", description=COMMANDS[name], parents=[common_parser], allow_abbrev=False)
    command.add_arguments(parser)
    args = parser.parse_args(rest)
    if common.data and common.data.exists() and not common.data.is_dir():
        raise BadInput(f"--data must be a folder, and {common.data} is a file")
    args.data_given = common.data is not None
    args.data = common.data or _default_data()
    args.config_given = common.config is not None
    args.config = common.config or _default_wiring(args.data)
    return int(command.run(args))


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write to a pipe in its own code page
    try:
        code = _dispatch(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `| head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (BadInput, HardwareError) as fault:
        return _refuse(str(fault))
    except OSError as fault:
        return _refuse(f"{fault.filename}: {fault.strerror}" if fault.filename else str(fault))
    except KeyboardInterrupt:
        return 130
    return code


def _refuse(reason: str) -> int:
    reason = re.sub(r"://\S*@", "://...@", reason)  # a broker's address may hold a password
    print("cabinet:", *abridged(reason).splitlines(), file=sys.stderr)
    return 2
