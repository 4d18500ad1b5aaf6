"""`cabinet pack add PATH`, `pack list [--json]` and `pack remove NAME`: data packs."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from cabinet.app.game_loader import load_catalogue
from cabinet.errors import BadInput
from cabinet.packs.in_use import load_packs, offered_choices
from cabinet.packs.pack import Pack
from cabinet.packs.shelf import add_pack, read_packs, remove_pack
from cabinet.settings import groups

MAX_NAMED_TEXTS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, dest="action")

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        return actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    adding = action("add", "check a pack and take it, replacing any pack of its name")
    adding.add_argument("path", metavar="PATH", help="a folder or a zip that holds pack.toml")
    action("list", "list the packs, oldest first").add_argument("--json", action="store_true", help="print JSON")
    action("remove", "delete a pack; scores made with it stay").add_argument("name", metavar="NAME")


def run(args: argparse.Namespace) -> int:
    if args.action == "add":
        _add(args.data, args.path)
    elif args.action == "remove":
        print(f"Removed the pack {remove_pack(args.data, args.name)}.")
    else:
        _list(read_packs(args.data, load_catalogue()), args.json)
    return 0


def _add(data: Path, path: str) -> None:
    if not path:
        raise BadInput("PATH cannot be empty")
    games = load_catalogue()
    pack = add_pack(data, Path(path), games)
    print(f"Added the pack {pack.name}: {_summary(pack)}.")
    if unknown := pack.unknown_texts:
        some = ", ".join(map(repr, unknown[:MAX_NAMED_TEXTS]))
        print(f"note: this cabinet has no use for {len(unknown)} of its texts, such as {some}", file=sys.stderr)
    load_packs(data, games)
    for option, choice in offered_choices(pack, (option for group in groups(games) for option in group.options)):
        if choice != option.default:
            print(f"To use it: cabinet settings set {option.key} {choice}")


def _list(packs: Sequence[Pack], as_json: bool) -> None:
    if as_json:
        print(json.dumps([_facts(pack) for pack in packs], indent=2, ensure_ascii=False))
    else:
        print("\n".join(f"{pack.name}: {_summary(pack)}" for pack in packs) or "No packs.")


def _facts(pack: Pack) -> dict[str, object]:
    return {
        "name": pack.name,
        "title": pack.look.name,
        "languages": pack.languages,
        "files": pack.files,
        "fault": pack.fault,
    }


def _summary(pack: Pack) -> str:
    if pack.fault:
        return f"left out, because of {pack.fault}"
    folders = sorted({name.partition("/")[0] for name in pack.files if "/" in name})
    return ", ".join(["a look"] * pack.has_look + folders) or "empty"
