"""What `--fill` has entered, as a save that a tool's page can open. scripts/entries/parcels.js reads it."""

import base64
import json
import zlib

from playaid.formula.types import Passage, Quotation, RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Cell
from playaid.rules.plain_results import exact_form
from playaid.rules.prose import Prose
from playaid.site.tools.formula_data import Data, lean
from playaid.source.ledgers.entries import ROW
from playaid.source.ledgers.format import SAVE_FORMAT

_MAX_LINK_BYTES, _MAX_LINK_LETTERS = 1_000_000, 100_000


def save_of(played: Evaluation, game: str, shelf: str, name: str) -> Data:
    """`game` is the rule set's folder. `played` must have no errors."""
    rules = played.rules
    amendments = [
        lean(id=id_, erratum=rules.amendments[id_].kind == "erratum", from_turn=rules.starts.get(id_))
        for id_ in rules.applied
    ]
    about = {"playaid": SAVE_FORMAT, "game": game, "document": shelf, "name": name, "amendments": amendments}
    return about | {"renamed": [[its.table, its.old, its.new] for its in rules.renames.listed]} | entries_of(played)


def save_file(save: Data) -> bytes:
    """To be named NAME.json."""
    return json.dumps(save, ensure_ascii=False, indent=1).encode()


def save_fragment(save: Data) -> str:
    """To follow the address of its shelf's page. Nothing, if it is too large for a link."""
    plain = json.dumps(save, ensure_ascii=False, separators=(",", ":")).encode()
    code = base64.urlsafe_b64encode(zlib.compress(plain, 9)).decode().rstrip("=")
    return f"#save={code}.z" if len(plain) <= _MAX_LINK_BYTES and len(code) <= _MAX_LINK_LETTERS else ""


def entries_of(played: Evaluation) -> Data:
    """In the shape that engine/entered.js takes."""

    def spelt(cell: Cell) -> object:
        value = Passage((Quotation(cell.value, None),)) if isinstance(cell.value, Prose) else cell.value
        form = exact_form(played, value)
        return "" if form is None else ("yes" if form else "no") if isinstance(form, bool) else form

    tables: dict[str, list[Data]] = {}
    for name, table in played.rules.tables.items():
        for at, row in enumerate(table.rows):
            if cells := {column: spelt(its) for column, its in row.cells.items() if its.is_entered}:
                key = {} if table.blank_rows else {ROW: exact_form(played, RowRef(name, at))}
                tables.setdefault(name, []).append(key | cells)
        if table.blank_rows and not table.rows:
            tables[name] = []  # else it would get back any rows that the rules give it
    values = {name: spelt(its) for name, its in played.rules.value_cells.items() if its.is_entered}
    return {"values": values, "tables": tables}
