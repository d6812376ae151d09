"""Generators: by whole columns where that can be done, else row by row."""

from dataclasses import replace

from playaid.formula import operations, tree
from playaid.formula.tree import Node
from playaid.formula.types import BOOLEAN
from playaid.workbook.compiler.arrays import NotAnArray
from playaid.workbook.compiler.by_column import ByColumn
from playaid.workbook.compiler.by_row import ByRow, Turn, turns
from playaid.workbook.compiler.context import Context, Lazy
from playaid.workbook.compiler.expressions import FAIL, Expression, bracketed, refusal
from playaid.workbook.compiler.lists import MAX_SPELT_OUT, as_written, items_of, known_rows
from playaid.workbook.compiler.loops import Loop

_SOURCE = "@source"


def aggregate(context: Context, node: tree.Aggregate) -> Expression:
    selection = node.selection
    if node.name == "join":
        hint = "Mark this column `hidden: yes` and print it with show(), or leave it out of the workbook."
        raise refusal(node, "Excel 2007 cannot join a list into text", hint)
    if node.name in ("any", "all"):
        test = selection.item if node.name == "any" else tree.Apply(BOOLEAN, "", operations.NOT, (selection.item,))
        selection = replace(selection, conditions=(*selection.conditions, *conjuncts(test)))
    inside, source = as_written(context, selection.source)
    if node.name != "last" and (known := known_rows(inside, source)) is not None:
        source = tree.Apply(source.type, source.text, operations.LIST, known)
    if (items := items_of(source)) is not None:
        rows: list[Turn] = [
            (context.with_variables({selection.variable: Lazy(it, inside.variables)}), []) for it in items
        ]
        return _combine(context, node, ByRow(context, rows, selection.conditions, selection.item))
    return over(_loop(context, node, selection, Lazy(source, inside.variables)), node)


def conjuncts(test: Node) -> tuple[Node, ...]:
    return test.operands if isinstance(test, tree.Logic) and test.operator == "and" else (test,)


def _loop(context: Context, node: tree.Aggregate, selection: tree.Selection, source: Lazy) -> Loop:
    table, conditions = source.node.type.table, selection.conditions
    is_whole = isinstance(source.node, tree.Rows | tree.Earlier)
    is_mapped = isinstance(source.node, tree.Selection) and not isinstance(source.node.item, tree.Variable)
    if table is None or is_mapped or (node.name == "last" and not is_whole):
        reason = "it goes through a list whose order or repeats a cell cannot keep"
        raise refusal(node, reason, "Go through the table itself, with a condition.")
    block = context.cells.table(table).block
    if isinstance(source.node, tree.Earlier) and context.site is not block:
        raise refusal(node, "`earlier` is needed outside its own table", "Keep the result in a column of that table.")
    if not is_whole:
        context = context.with_variables({_SOURCE: source})
        row = tree.Variable(source.node.type.item or BOOLEAN, "", selection.variable)
        chosen = tree.Variable(source.node.type, source.node.text, _SOURCE)
        conditions = (tree.Apply(BOOLEAN, "", operations.IN_LIST, (row, chosen)), *conditions)
    is_earlier = isinstance(source.node, tree.Earlier)
    return Loop(context, block, {selection.variable: block.index_column}, conditions, selection.item, is_earlier)


def over(loop: Loop, node: tree.Aggregate) -> Expression:
    try:
        return _combine(loop.context, node, ByColumn(loop))
    except NotAnArray:
        if loop.block.size > MAX_SPELT_OUT:
            reason = f"it mixes the two rows in more than sums and comparisons, over more than {MAX_SPELT_OUT} rows"
            raise refusal(node, reason, "Keep what depends on one row alone in a column of its own.") from None
    return _combine(loop.context, node, ByRow(loop.context, turns(loop), loop.conditions, loop.item))


def _combine(context: Context, node: tree.Aggregate, rows: ByColumn | ByRow) -> Expression:
    if node.name in ("count", "any", "all"):
        count = rows.count()
        if count == "0" and node.name != "count":
            return Expression(str(node.name == "all").upper())
        return Expression(count + {"count": "", "any": ">0", "all": "=0"}[node.name], node.name == "count")
    if node.name == "sum":
        return Expression(rows.sum(), may_be_failed=True)
    extra = context.compile(node.extra) if node.extra else Expression(FAIL)
    if node.name == "largest":
        return rows.ranked("", f"ROUND({bracketed(context.reusable(extra).text)},0)", FAIL)
    return rows.last(extra.text) if node.name == "last" else rows.ranked("-" * (node.name == "min"), "1", extra.text)
