"""`cabinet bench`: each speed goal beside its baseline. A missed goal is a finding, so it still exits 0."""

import argparse
import json
import textwrap
from pathlib import Path

from cabinet.cli.main import INSTALLED_DATA
from cabinet.files import FolderLock
from cabinet.tools.bench.rows import Row
from cabinet.tools.bench.suite import Plan, measure_all

PLAN = Plan()
_HEAD = f"{'':<22}{'value':>10}{'baseline':>10}{'ratio':>8}{'goal':>6}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="a list of {name, value, baseline, ratio, goal}")


def run(args: argparse.Namespace) -> int:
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
    """It holds a lock on its folder. Nothing in the folder is opened."""
    lock = FolderLock(data)
    try:
        return not lock.take(0)
    except PermissionError:  # the service's own, so it may well be
        return True
    except OSError:
        return False
    finally:
        lock.release()
