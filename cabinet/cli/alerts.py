"""`cabinet alerts`: the Status page's alerts, from the store, the machine and any cabinet that is running."""

import argparse
import json

from cabinet.alerts import list_alerts, observe_from_outside
from cabinet.cli.data import open_store
from cabinet.live_alerts import with_live_alerts
from cabinet.texts import Texts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a list of {key, text}")


def run(args: argparse.Namespace) -> int:
    seen = observe_from_outside(args.config)
    with open_store(args.data) as store:
        alerts = with_live_alerts(args.data, list_alerts(store, Texts(), seen))
    if args.json:
        print(json.dumps([{"key": alert.key, "text": alert.text} for alert in alerts], indent=2))
    else:
        print("\n".join(alert.text for alert in alerts) or "No alerts.")
    return 0
