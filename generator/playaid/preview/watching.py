"""Knowing when the rule set has been saved."""

import os
import re
import threading
from collections.abc import Iterator
from pathlib import Path

from watchfiles import watch

from playaid.diagnostics import Mistake

# Hidden files and backups, what Vim, Excel and others write while saving, and what playaid itself makes.
_NOT_SOURCE = re.compile(
    r"(?:^|/)[.~#]|~$|\.(?:tmp|bak|sw[a-z]|pdf)$|___jb_\w+$|(?:^|/)(?:4913|[0-9A-F]{8})$|^output(?:/|$)"
)
_QUIET, _LONGEST_BURST, _FIRST_LOOK = 25, 500, 100  # milliseconds


def saves(folder: Path, stop: threading.Event | None = None) -> Iterator[None]:
    """Once as soon as the folder is watched, so that no save is missed, then after each."""
    root, has_begun = folder.resolve(), False

    def is_source(_: object, path: str) -> bool:
        return not _NOT_SOURCE.search(Path(os.path.relpath(path, root)).as_posix())

    try:
        for changes in watch(
            root,
            watch_filter=is_source,
            step=_QUIET,
            debounce=_LONGEST_BURST,
            rust_timeout=_FIRST_LOOK,
            yield_on_timeout=True,
            ignore_permission_denied=True,
            stop_event=stop,
        ):
            if changes or not has_begun:
                has_begun = True
                yield
    except (OSError, RuntimeError) as error:
        hint = "Set the variable WATCHFILES_FORCE_POLLING to 1, and try again."
        raise Mistake("preview-failed", f"This folder cannot be watched: {error}.", hint) from None
