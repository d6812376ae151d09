"""The command line: arguments in, messages out."""

import atexit
import gc


def run() -> None:
    # A command keeps most of what it makes, so looking for garbage as often as usual, or at the end, is wasted time.
    gc.set_threshold(100_000, 20, 100)
    atexit.register(gc.freeze)
    from playaid.cli.main import app

    app(prog_name="playaid")
