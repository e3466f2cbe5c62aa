"""Writes files so that a failure leaves the old ones as they were."""

import os
from pathlib import Path


def replace_files(contents: dict[Path, bytes]) -> None:
    """Nothing is replaced until every new file is safely on the disk."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            target = path.resolve()
            draft = target.with_name(f".hanafuda-{os.getpid()}-{len(drafts)}.tmp")
            drafts[draft] = target
            try:
                with draft.open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
        for draft, target in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts:
            if draft.exists():
                draft.unlink()
