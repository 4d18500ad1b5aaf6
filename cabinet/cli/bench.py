"""`cabinet bench`: each speed goal beside its baseline. A missed goal is a finding, so it still exits 0."""

import argparse
import json
import os
import sys
import textwrap
from pathlib import Path

from cabinet.cli.main import INSTALLED_DATA
from cabinet.errors import BadInput
from cabinet.files import is_in_use
from cabinet.tools.bench.rows import Row
from cabinet.tools.bench.suite import Plan, measure_all

PLAN = Plan()
_HEAD = f"{'':<22}{'value':>10}{'baseline':>10}{'ratio':>8}{'goal':>6}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="a list of {name, value, baseline, ratio, goal}")


def run(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise BadInput("the bench needs Linux or macOS, which report a process's peak memory")
    rows = measure_all(PLAN, args.config, any(map(_cabinet_is_running, {args.data, INSTALLED_DATA})))
    if args.json:
        print(json.dumps([row.as_json() for row in rows], indent=2))
        return 0
    print(_HEAD, flush=True)
    for row in rows:
        print(describe(row), flush=True)
    return 0


def describe(row: Row) -> str:
    figures = f"{row.name:<22}{row.value:>10.4g}{row.baseline:>10.4g}{row.ratio:>8.2f}{row.goal:>6g}"
    note = textwrap.fill(row.note, 80, initial_indent="    ", subsequent_indent="    ")
    return f"{figures}  {'met' if row.met else 'MISSED'}\n{note}"


def _cabinet_is_running(data: Path) -> bool:
    """Return whether a cabinet holds this folder. One that we may not write to is the service's, so it may well."""
    return is_in_use(data) or (data.is_dir() and not os.access(data, os.W_OK))
