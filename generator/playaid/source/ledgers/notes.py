"""Whatever else people type in a workbook: it is not carried over, so they are told where it stands."""

from collections.abc import Collection

from playaid.rules import ledger_format as marks
from playaid.source.ledgers.as_made import Made
from playaid.source.ledgers.entries import Losses
from playaid.source.ledgers.frames import mark_of
from playaid.source.ledgers.saved import SavedSheet
from playaid.source.spreadsheets import Position, address

MAX_PER_SHEET = 10  # cells that are reported one by one


def report_changed_rules(sheet: SavedSheet, made: Made, losses: Losses) -> set[Position]:
    """Returns the cells that hold rules."""
    row, column, _ = mark_of(sheet) or (marks.ID_ROW, -1, "")
    rules = {(at[0] + row - marks.ID_ROW, at[1] + column): content for at, content in made.rules.items()}
    changed = [at for at, content in rules.items() if sheet.cells.get(at, "") != content]
    for at in changed[:MAX_PER_SHEET]:
        was, now = rules[at] or "nothing", sheet.cells.get(at, "nothing")
        message = f"A rule was changed here from {was} to {now}. That is not carried over."
        losses.findings.warning("not-carried", sheet.place.at(at[0] + 1), message, "Make it an amendment, to keep it.")
    if more := changed[MAX_PER_SHEET:]:
        losses.leave(sheet.place.at(more[0][0] + 1), f"{len(more)} more rules were changed on this sheet.")
    return set(rules)


def report_notes(
    sheet: SavedSheet, made: Made, own: Collection[Position], placed: Collection[Position], losses: Losses
) -> None:
    """`own` are cells that are known to be a user's."""
    typed = sheet.cells if sheet.formulas is not None else ()  # else a result cannot be told from a note
    notes = {*own, *(at for at in typed if sheet.is_typed(at) and not made.owns(sheet, at))}
    notes |= {at for at in sheet.unformatted if at in sheet.cells and at[1] and len(sheet.cells[at]) < 3}
    found = sorted(notes.difference(placed))
    for at in found[:MAX_PER_SHEET]:
        text = (sheet.formulas or {}).get(at) or sheet.cells[at]
        losses.leave(sheet.place.at(at[0] + 1), f"“{text[:60]}”, in {address(at)}, is not carried over.")
    if more := found[MAX_PER_SHEET:]:
        where = ", ".join(map(address, more[:30])) + ", …" * (len(more) > 30)
        losses.leave(
            sheet.place.at(more[0][0] + 1), f"{len(more)} more cells of your own are not carried over: {where}."
        )
