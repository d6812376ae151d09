"""Each kind of node, as one cell's worth of formula."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from playaid.formula import tree
from playaid.formula.tree import CURRENT, Node
from playaid.formula.types import Kind
from playaid.workbook.compiler import aggregates, calls, lists, odds, operators
from playaid.workbook.compiler.constants import constant
from playaid.workbook.compiler.context import Cells, Context, Lazy, Variables
from playaid.workbook.compiler.expressions import Expression, refusal, when
from playaid.workbook.compiler.sites import Site


def context_at(cells: Cells, site: Site, variables: Variables) -> Context:
    return Context(cells, site, variables, _translate)


def _translate(context: Context, node: Node) -> Expression:
    if node.type.kind in (Kind.RESULT, Kind.VIEW, Kind.ROLL):
        raise refusal(node, f"a cell cannot hold {node.type}", "Mark the column `hidden: yes`, or take a part of it.")
    return _TRANSLATORS[type(node)](context, node)


def _variable(context: Context, node: tree.Variable | tree.Draw) -> Expression:
    binding = context.variables[node.name]
    if isinstance(binding, Lazy):
        return context.within(binding).compile(binding.node)
    assert isinstance(binding, Expression)
    return binding


def _member(context: Context, node: tree.Member) -> Expression:
    if node.target.type.kind is Kind.RESULT:
        return calls.member(context, node.target, node.symbol.name)
    table = context.cells.table(node.symbol.owner.name)
    block, column, row = table.block, table.column(node.symbol.name), context.compile(node.target).text
    text = block.at(column, row)
    if node.target.type.earlier and context.site is block and row != block.index:
        # The whole column would be circular. A generator's helper stands in the earlier row itself.
        is_helper = context.variables.get(CURRENT) != Expression(block.index)
        text = f"INDEX({block.from_header(column, with_this_row=is_helper)},{context.operand(node.target)}+1)"
    return Expression(text)  # if it is FAILED, its own row says so, and so does every sheet's banner


def _logic(context: Context, node: tree.Logic) -> Expression:
    """AND and OR would not stop early."""
    *first, last = map(context.test, node.operands)
    result = Expression(last, may_be_failed=True)
    for test in reversed(first):
        text = when(test, result.text, "FALSE") if node.operator == "and" else when(test, "TRUE", result.text)
        result = context.bounded(replace(result, text=text))
    return result


def _choice(context: Context, node: tree.Choice) -> Expression:
    then, otherwise = context.compile(node.then), context.compile(node.otherwise)
    text = f"IF({context.test(node.test)},{then.text},{otherwise.text})"
    return Expression(text, then.may_be_failed or otherwise.may_be_failed)


_TRANSLATORS: dict[type[Node], Callable[[Context, Any], Expression]] = {
    tree.Constant: lambda context, node: Expression(constant(context.cells, node.value, node.type)),
    tree.NamedValue: lambda context, node: context.cells.value(node.symbol.name),
    tree.Variable: _variable,
    tree.Draw: _variable,
    tree.Member: _member,
    tree.Apply: operators.apply,
    tree.Logic: _logic,
    tree.Choice: _choice,
    tree.Rows: lists.flags,
    tree.Earlier: lists.flags,
    tree.Selection: lists.flags,
    tree.Aggregate: aggregates.aggregate,
    tree.Expectation: odds.expectation,
}
