"""Findings, results and progress, as a terminal shows them."""

import json
import os
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from playaid.base.diagnostics import Diagnostic, PlayaidError
from playaid.build.eval_results import ASKED
from playaid.source.locations import Location

if TYPE_CHECKING:
    from playaid.build.builder import Order, Outcome

_MAX_LISTED = 3  # files of one folder


def show_findings(location: Location, diagnostics: Iterable[Diagnostic], *, err: bool = True) -> None:
    """Paths are as the user would type them here, so that an editor can open them."""
    folder = location.shown_path
    for found in diagnostics:
        path = os.path.normpath(folder / found.file)
        is_outside = found.file.startswith("..") and path.startswith("..")
        where = f"{Path(path).resolve() if is_outside else path}:{found.line}"
        if found.file in (".", ASKED):
            where = str(folder) if found.file == "." else f"formula {found.line}"
        severity = typer.style(found.severity, fg="red" if found.severity == "error" else "yellow", bold=True)
        typer.echo(f"{typer.style(where, bold=True)}: {severity}: {found.message} [{found.code}]", err=err)
        typer.echo(f"    {found.hint}", err=err)


def show_report(report: Iterable[tuple[Location, Iterable[Diagnostic]]]) -> None:
    for location, diagnostics in report:
        show_findings(location, diagnostics)


@contextmanager
def exit_on_errors(location: Location, last_words: str = "") -> Iterator[None]:
    try:
        yield
    except PlayaidError as error:
        show_findings(location, error.diagnostics)
        if last_words:
            typer.echo(last_words, err=True)
        raise typer.Exit(1) from None


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    counts = {severity: sum(found.severity == severity for found in diagnostics) for severity in ("error", "warning")}
    return ", ".join(f"{count} {name}{'s' * (count > 1)}" for name, count in counts.items() if count) or "all is well"


def show_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2))


def show_next_step(folder: Path) -> None:
    typer.echo(f"Next: playaid build {shlex.quote(folder.as_posix())}")


def show_outcome(order: "Order", outcome: "Outcome") -> None:
    show_findings(order.location, outcome.findings)
    if outcome.changes is not None:
        lead = "These results differ from the filled workbook's:" if outcome.changes else "No standing has changed."
        typer.echo("\n    ".join([lead, *outcome.changes]))
    if kept := [id_ for id_, paths in outcome.documents.items() if paths[0] not in outcome.written]:
        typer.echo(f"Up to date in {order.folder}: {', '.join(kept)}")
    if outcome.findings.has_errors:
        typer.echo(f"{order.location.name}: {tally(list(outcome.findings))}", err=True)


@contextmanager
def showing_progress() -> Iterator[Callable[[int, int, Sequence[Path]], None]]:
    """A line for each document written and, in a terminal, a bar below them."""
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        yield lambda done, total, written: typer.echo("".join(f"{line}\n" for line in _wrote_lines(written)), nl=False)
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

    bar = Progress(SpinnerColumn(), "Building", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), transient=True)
    task = bar.add_task("")

    def show(done: int, total: int, written: Sequence[Path]) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()  # no sooner, since its thread would keep the build from forking
        for line in _wrote_lines(written):
            bar.console.out(line, highlight=False)

    try:
        yield show
    finally:
        bar.stop()


def _wrote_lines(written: Sequence[Path]) -> list[str]:
    counts = Counter(path.parent for path in written)
    names = (
        f"{count} files in {path.parent}" if (count := counts[path.parent]) > _MAX_LISTED else path for path in written
    )
    return [f"Wrote {name}" for name in dict.fromkeys(names)]
