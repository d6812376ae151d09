"""Writing an output whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from playaid.diagnostics import Mistake


def write_whole(path: Path, data: bytes) -> None:
    """Beside the old file first, then in its place in one step."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        hint = "Close it in other programs, free some disk space, or choose another folder with --out."
        raise Mistake("unwritable-file", f"`{path}` cannot be written: {error.strerror}.", hint) from None
    finally:
        with suppress(OSError):
            draft.unlink()
