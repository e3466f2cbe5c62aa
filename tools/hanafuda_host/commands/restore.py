"""Copy a backup onto any kind of board, or into the simulator.

The saves that it replaces are kept on this computer.
"""

import argparse
from pathlib import Path

from hanafuda_host import places
from hanafuda_host.errors import UserError
from hanafuda_host.install import ports, saves, survey
from hanafuda_host.install.link import connect

EXAMPLE = "hanafuda restore my-saves"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="a backup, or a simulator's data folder")
    ports.add_option(parser)
    add("--simulator", action="store_true", help="restore into the simulator, not a board")
    add("--data", metavar="DIR", type=Path, help="the same, for `hanafuda play --data DIR`")


def run(args: argparse.Namespace) -> None:
    backup = saves.from_folder(args.folder)
    if not backup:
        raise UserError(
            f"{args.folder} is not a backup: it has no files in a folder called {saves.FOLDER}. "
            "Name the folder that you gave to `hanafuda backup`."
        )
    if args.simulator or args.data:
        if args.port:
            raise UserError("Give --port for a board, or --simulator or --data, not both.")
        place = args.data or places.simulator_data()
        _say_kept(saves.to_folder(place, backup))
    else:
        place = ports.choose(args.port, None)
        with connect(place, None) as link:
            facts = survey.facts(link)
            survey.check_micropython(facts, None, place)
            if (replaced := saves.from_board(link)) not in ({}, backup):
                kept = saves.fresh_folder(places.replaced_saves())
                saves.to_folder(kept, replaced)
                _say_kept(kept)
            saves.to_board(link, facts, backup)
    print(f"Restored {len(backup)} files to {place}.")


def _say_kept(folder: Path | None) -> None:
    if folder:
        print(f"The saves that were there are kept in {folder}.", flush=True)
