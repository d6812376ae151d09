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
    rows: dict[Place, Diagnostic] = {}
    for name, grid in entries.grids.items():
        in_header = errors.get(grid.lines[0][0].place) if grid.lines else None
        of_all = in_header if in_header and in_header.code == "missing-column" else None
        places = (line[0].place for line in grid.lines[name != "values" :])
        rows |= {place: error for place in places if (error := errors.get(place, of_all))}
    return rows


def count_unread_rows(entries: Entries, findings: Findings) -> None:
    if entries.is_ledger and (rows := unread_rows(entries, findings)):
        message = f"{counted(len(rows), 'row')} cannot be read or placed under these rules."
        remedy = "Correct each. If something in the rules has a new id, say so in game.yaml, under `renamed`."
        Losses(findings).lose(entries.place, message, remedy)


def leave_out(rows: dict[Place, Diagnostic], entries: Entries, losses: Losses) -> None:
    entries.are_results_sound = False
    for name, grid in entries.grids.items():
        entries.grids[name] = replace(grid, lines=tuple(line for line in grid.lines if line[0].place not in rows))
    for place, found in rows.items():
        losses.lose(place, f"This row is left out. {found.message}", found.hint)
