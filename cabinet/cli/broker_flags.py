"""What `publish` and `route` share: the flags that name a broker, and the need for the `net` extra."""

import argparse
import os
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from cabinet.asset_files import read_text
from cabinet.broker import MAX_LOGIN_LENGTH, Broker, parse_broker
from cabinet.errors import BadInput
from cabinet.store.network_file import read_certificates
from cabinet.store.network_settings import read_network_settings

PASSWORD_VARIABLE = "CABINET_BROKER_PASSWORD"


def add_broker_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--broker", metavar="URL", help="mqtt[s]://[USER@]HOST[:PORT]; by default the menu's")
    parser.add_argument(
        "--password-file", type=Path, metavar="FILE", help=f"a file with the password; or set {PASSWORD_VARIABLE}"
    )
    parser.add_argument("--ca", type=Path, metavar="FILE", help="the certificate of a private authority, as PEM")


def require_net_extra(command: str) -> None:
    if find_spec("paho") is None:
        raise BadInput(f"cabinet {command} needs the net extra: pip install 'bartop-cabinet[net]'")


def chosen_broker(args: argparse.Namespace) -> Broker:
    broker = read_network_settings(args.data).broker if args.broker is None else parse_broker(args.broker)
    if broker is None:
        raise BadInput("no broker is set: give --broker URL")
    if args.password_file:
        broker = replace(broker, password=read_text(args.password_file, str(args.password_file)).partition("\n")[0])
    elif broker.user and not broker.password:
        broker = replace(broker, password=os.environ.get(PASSWORD_VARIABLE, ""))
    if broker.password and not broker.user:
        raise BadInput("a password needs a user, as in mqtts://USER@HOST")
    if len(broker.password) > MAX_LOGIN_LENGTH or not broker.password.isprintable():
        raise BadInput(f"the password must be one line of at most {MAX_LOGIN_LENGTH} characters")
    if args.ca and not broker.tls:
        raise BadInput("--ca needs a broker that starts with mqtts://")
    return replace(broker, certificates=read_certificates(args.ca)) if args.ca else broker
