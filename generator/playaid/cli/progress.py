"""A build's progress: a line for each document written and, in a terminal, a bar below them."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import typer

_MAX_LISTED = 3


@contextmanager
def showing_progress() -> Iterator[Callable[[int, int, Sequence[Path]], None]]:
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        yield lambda done, total, written: typer.echo("".join(f"{line}\n" for line in _lines(written)), nl=False)
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

    bar = Progress(SpinnerColumn(), "Building", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), transient=True)
    task = bar.add_task("")

    def show(done: int, total: int, written: Sequence[Path]) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()  # no sooner, since its thread would keep the build from forking
        for line in _lines(written):
            bar.console.out(line, highlight=False)

    try:
        yield show
    finally:
        bar.stop()


def _lines(written: Sequence[Path]) -> list[str]:
    counts = Counter(path.parent for path in written)
    names = (
        f"{count} files in {path.parent}" if (count := counts[path.parent]) > _MAX_LISTED else path for path in written
    )
    return [f"Wrote {name}" for name in dict.fromkeys(names)]
