"""Copy saves and settings from a board into a folder, and write recent matches as records.

An earlier backup in the folder is moved aside, not overwritten.
"""

import argparse
from pathlib import Path

from hanafuda_host.errors import UserError
from hanafuda_host.install import ports, saves, survey
from hanafuda_host.install.link import connect
from hanafuda_host.records.history import write_records

EXAMPLE = "hanafuda backup my-saves"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")
    ports.add_option(parser)


def run(args: argparse.Namespace) -> None:
    if args.folder.exists() and not args.folder.is_dir():
        raise UserError(f"{args.folder} is a file. Name a folder for the backup.")
    port = ports.choose(args.port, None)
    with connect(port, None) as link:
        survey.check_micropython(survey.facts(link), None, port)
        found = saves.from_board(link)
    if not found:
        print(f"The board on {port} has no saves yet, so there is nothing to back up.")
        return
    if earlier := saves.to_folder(args.folder, found):
        print(f"The backup that was there is now in {earlier}.")
    print(f"Copied {len(found)} files to {args.folder}.")
    for line in write_records(found, args.folder):
        print(line)
