"""Typed rows that the rules cannot read: they are counted or, if the referee says so, left out."""

from collections.abc import Iterable
from dataclasses import replace

from playaid.diagnostics import Diagnostic, Findings, Place
from playaid.source.ledgers.entries import Entries, Losses, counted


def unread_rows(entries: Entries, diagnostics: Iterable[Diagnostic]) -> dict[Place, Diagnostic]:
    """Each with its first error."""
    errors: dict[Place, Diagnostic] = {}
    for found in (its for its in diagnostics if its.severity == "error" and its.code != "lost-entries"):
        errors.setdefault(Place(found.file, found.line), found)
    lines = (line for name, grid in entries.grids.items() for line in grid.lines[name != "values" :])
    return {place: errors[place] for line in lines if (place := line[0].place) in errors}


def count_unread_rows(entries: Entries, findings: Findings) -> None:
    if entries.is_ledger and (rows := unread_rows(entries, findings)):
        message = f"{counted(len(rows), 'row')} cannot be read or placed under these rules."
        remedy = "Correct each. If something in the rules has a new id, say so in game.yaml, under `renamed`."
        Losses(findings).lose(entries.place, message, remedy)


def leave_out(rows: dict[Place, Diagnostic], entries: Entries, losses: Losses) -> None:
    for name, grid in entries.grids.items():
        entries.grids[name] = replace(grid, lines=tuple(line for line in grid.lines if line[0].place not in rows))
    for place, found in rows.items():
        losses.lose(place, f"This row is left out. {found.message}", found.hint)
