"""Findings as a terminal shows them."""

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import typer

from playaid.answers import ASKED
from playaid.diagnostics import Diagnostic
from playaid.source.locations import Location


def show_findings(location: Location, diagnostics: Iterable[Diagnostic], *, err: bool = True) -> None:
    """Paths are as the user would type them here, so that an editor can open them."""
    folder = location.shown_path
    for found in diagnostics:
        path = os.path.normpath(folder / found.file)
        where = (
            f"{Path(path).resolve() if found.file.startswith('..') and path.startswith('..') else path}:{found.line}"
        )
        if found.file in (".", ASKED):
            where = str(folder) if found.file == "." else f"formula {found.line}"
        severity = typer.style(found.severity, fg="red" if found.severity == "error" else "yellow", bold=True)
        typer.echo(f"{typer.style(where, bold=True)}: {severity}: {found.message} [{found.code}]", err=err)
        typer.echo(f"    {found.hint}", err=err)


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    counts = {severity: sum(found.severity == severity for found in diagnostics) for severity in ("error", "warning")}
    return ", ".join(f"{count} {name}{'s' * (count > 1)}" for name, count in counts.items() if count) or "all is well"


def show_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2))
