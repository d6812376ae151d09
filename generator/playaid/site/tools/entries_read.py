"""The entries that a calculator or a roll reads, for templates/site/scripts/tools/entries_read.js."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from playaid.formula.tree import Node
from playaid.formula.types import VALUES
from playaid.rules.evaluation import Evaluation
from playaid.rules.reach import Reach
from playaid.site.tools.formula_data import Data, lean
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.shelves import Shelf, shelves_read_by
from playaid.site.tools.tool import FOLDER


def entries_read(
    name: str, edition: Evaluation, shelves: Sequence[Shelf], data: RulesData, formulas: Iterable[Node] = ()
) -> Data:
    """For a calculator or a table: the shelves that it takes its entries from, and the values that a player may set."""
    reach = Reach(edition, [name], formulas)
    for value in reach.values:
        data.need(VALUES, value)
    if read := shelves_read_by(name, reach, edition, shelves):
        data.need_entries()
    named = [{"id": its.id, "title": its.title, "address": quote(its.page.removeprefix(FOLDER))} for its in read]
    return lean(values=reach.values, shelves=named)
