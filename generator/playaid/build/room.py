"""Whether the new workbooks have room for all that was typed in the filled one."""

from playaid.diagnostics import Findings
from playaid.documents import kind_of
from playaid.editions import Editions
from playaid.source.ledgers.entries import Losses, counted


def check_room(editions: Editions, losses: Losses) -> None:
    """A table that no workbook lists may still get a sheet, because a formula reads it."""
    if not editions.entries or not editions.entries.is_ledger:
        return
    rules = editions.played.rules
    workbooks = [its for its in editions.main.rules.documents.values() if kind_of(its).takes_entries]
    listed = {name for its in workbooks for name in its.shown.names}
    rows = {name: [row for row in table.rows if row.is_entered] for name, table in rules.tables.items()}
    unlisted = {name for name in rows if rows[name] and name not in listed}
    for document in workbooks if unlisted else ():
        unlisted -= set(kind_of(document).tables_typed_in(editions.content_of(document, Findings())))
    for name in sorted(unlisted):
        message = f"No workbook has a sheet for `{name}` now, so {counted(len(rows[name]), 'row')} cannot be placed."
        losses.lose(editions.entries.place, message, f"Add `{name}` to the workbook's `sheets`, in game.yaml.")
