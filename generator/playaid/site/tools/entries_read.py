"""The entries that a calculator or a roll reads, for templates/site/scripts/tools/entries_read.js."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from playaid.formula.tree import Node
from playaid.formula.types import VALUES
from playaid.rules.evaluation import Evaluation
from playaid.rules.reach import Reach
from playaid.site.tools.formula_data import Data, lean
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.shelves import Shelf, shelf_read_by
from playaid.site.tools.tool import FOLDER


def entries_read(
    name: str, edition: Evaluation, shelves: Sequence[Shelf], data: RulesData, formulas: Iterable[Node] = ()
) -> Data:
    """For a calculator or a table: the shelf that it takes its entries from, and the values that a player may set."""
    values = Reach(edition, [name], formulas).values
    for value in values:
        data.need(VALUES, value)
    shelf = shelf_read_by(name, edition, shelves) or next((its for its in shelves if {*values} & {*its.values}), None)
    if not shelf:
        return lean(values=values)
    data.need_entries()
    address = quote(shelf.page.removeprefix(FOLDER))
    return lean(values=values, shelf={"id": shelf.id, "title": shelf.title, "address": address})
