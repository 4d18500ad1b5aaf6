"""`cabinet doctor`: one line for each part of the machine, and a remedy for each that is wrong. Exits 1 on a fault."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from cabinet.asset_files import asset_path
from cabinet.settings import SOUND_OUTPUT
from cabinet.store.peek import peek_settings
from hardware.display.choice import choose_display
from hardware.display.window import DESKTOP_VARIABLES
from hardware.errors import HardwareError
from hardware.host.checkup import Checkup, Finding, Status, fault, find_account, from_message, is_installed, ok
from hardware.wiring.file import load_wiring, no_wiring
from hardware.wiring.model import Wiring

SYSTEM = Path("/")
CHECKS = ("display", "libraries", "groups", "gpio", "serial", "sound", "storage", "clock", "power", "service")
NEED_THE_WIRING = ("gpio", "serial")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="a list of {check, status, detail, remedy}")


def run(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise HardwareError("the doctor checks a cabinet's Linux, so it does not run on Windows")
    try:
        wiring = load_wiring(args.config, asset_path("profiles"))
    except HardwareError as error:
        rest = [(name, finding) for name, finding in _examine(no_wiring(), args) if name not in NEED_THE_WIRING]
        _report([("wiring", fault(str(error), "mend the wiring file, then run this again")), *rest], args.json)
        raise
    findings = [("wiring", ok(f"{args.config or 'no file'}, profile {wiring.profile}"))]
    findings += [("wiring", from_message(Status.WARNING, warning)) for warning in wiring.warnings]
    findings += _examine(wiring, args)
    _report(findings, args.json)
    return int(any(finding.status is Status.FAULT for _, finding in findings))


def _examine(wiring: Wiring, args: argparse.Namespace) -> Iterator[tuple[str, Finding]]:
    if is_installed(SYSTEM):  # it is the service that is judged, and that has no desktop
        for variable in DESKTOP_VARIABLES.values():
            os.environ.pop(variable, None)
    output = str(peek_settings(args.data, [SOUND_OUTPUT])[SOUND_OUTPUT.key])
    checkup = Checkup(wiring, choose_display("auto", wiring), args.data, find_account(args.data), SYSTEM, output)
    for name in CHECKS:
        try:
            yield name, getattr(checkup, name)()
        except OSError as error:  # one check that cannot look must not hide the others
            yield name, fault(f"could not be checked ({error})", "run the doctor with sudo")


def _report(findings: list[tuple[str, Finding]], as_json: bool) -> None:
    if as_json:
        print(json.dumps([{"check": name, **finding._asdict()} for name, finding in findings], indent=2))
        return
    for name, (status, detail, remedy) in findings:
        print(f"{status.upper() if status is Status.FAULT else status:<8}{name:<10} {detail}")
        if remedy:
            print(f"{'':<18} -> {remedy}")
