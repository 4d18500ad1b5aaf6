"""`cabinet route`: the table of every cabinet that reports to a broker, faults first."""

import argparse
import json
import sys

from cabinet.cli.broker_flags import add_broker_arguments, chosen_broker, require_net_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_broker_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print a list of {cabinet, online, cents, ...}")


def run(args: argparse.Namespace) -> int:
    require_net_extra("route")
    from cabinet.net.route.survey import survey, table  # here, since it needs the extra

    broker = chosen_broker(args)
    cabinets, unreadable = survey(broker)
    if args.json:
        print(json.dumps([cabinet.as_dict() for cabinet in cabinets], indent=2))
    else:
        print(table(cabinets) if cabinets else f"No cabinet reports to {broker.url}.")
    if unreadable:
        print(f"cabinet: messages left out, since they are not reports: {unreadable}", file=sys.stderr)
    return 0
