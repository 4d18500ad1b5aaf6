"""`cabinet publish`: reports this cabinet to an MQTT broker until it is stopped."""

import argparse
import logging
import time
from functools import partial

from cabinet.broker import Broker
from cabinet.cli.broker_flags import add_broker_arguments, chosen_broker, require_net_extra
from cabinet.cli.running import StopSignals
from cabinet.errors import BadInput
from cabinet.net.route.reporter import Reporter
from cabinet.network_status import PUBLISH_UNIT
from cabinet.run_files import RunFile
from cabinet.store.network_settings import is_publishing_wanted, read_network_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_broker_arguments(parser)
    parser.add_argument(
        "--while-on", action="store_true", help="follow the broker that is set in the menu, and end when it is removed"
    )


def run(args: argparse.Namespace) -> int:
    require_net_extra("publish")
    from cabinet.net.route.publisher import POLL_SECONDS, Publisher  # here, since it needs the extra

    if args.while_on and (args.broker or args.password_file or args.ca):
        raise BadInput("--while-on takes the broker from the menu, so it goes with no other flag")
    given = None if args.while_on else chosen_broker(args)
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signals, state_file = StopSignals(), RunFile(args.data, PUBLISH_UNIT)
    reporter = Reporter(args.data, args.config)

    def is_outdated(broker: Broker) -> bool:
        return signals.came or read_network_settings(args.data).broker != broker

    if given:
        Publisher(given, reporter.report, lambda: signals.came, lambda _: None).run(patient=False)
        return 0
    while is_publishing_wanted(args.data) and not signals.came:
        if broker := read_network_settings(args.data).broker:
            Publisher(broker, reporter.report, partial(is_outdated, broker), state_file.write).run(patient=True)
            state_file.remove()
        else:
            time.sleep(POLL_SECONDS)
    return 0
