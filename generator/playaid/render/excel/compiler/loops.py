"""A generator over a block of rows: which of its parts belong to the row, and those as whole columns for SUMPRODUCT.

Only arithmetic and comparisons work on a whole column in every spreadsheet program, and not lazily. All else is
worked out row by row in a hidden column, or once for the cell that asks.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from playaid.formula import operations, tree
from playaid.formula.tree import Node, free_variables
from playaid.formula.types import BOOLEAN, Kind
from playaid.render.excel.compiler.context import Block, Context, travels
from playaid.render.excel.compiler.expressions import BLANK, Expression, bracketed
from playaid.render.excel.compiler.lists import MAX_SPELT_OUT, equality, items_of

_LETTERS_WITH_CASE = 24

_TOLERANT = {"<": "{0}<-1E-9", "<=": "{0}<=1E-9", ">": "{0}>1E-9", ">=": "{0}>=-1E-9", "==": "({0}<=1E-9)*({0}>=-1E-9)"}
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


class NotAnArray(Exception):
    """This part mixes the row and the asking cell in a way that whole columns cannot."""


@dataclass(frozen=True)
class Loop:
    context: Context
    block: Block
    columns: Mapping[str, int]  # the column that each of its variables runs down
    conditions: tuple[Node, ...]
    item: Node
    is_earlier: bool = False

    def range(self, column: int) -> str:
        return self.block.from_header(column) if self.is_earlier else self.block.whole(column)

    def is_outer(self, node: Node) -> bool:
        """It is the same for every row."""
        return free_variables(node).isdisjoint(self.columns)

    def is_own(self, node: Node) -> bool:
        """It is the same whoever asks, so a hidden column beside the rows can hold it."""
        outer = self.context.variables
        return all(name in self.in_row.variables or name not in outer for name in free_variables(node))

    @cached_property
    def in_row(self) -> Context:
        variables = {name: binding for name, binding in self.context.variables.items() if travels(binding)}
        variables |= {name: Expression(self.block.here(column)) for name, column in self.columns.items()}
        return replace(self.context, site=self.block, variables=variables)

    def at(self, position: str) -> Context:
        found = {}
        for name, column in self.columns.items():
            text = position if column == self.block.index_column else self.block.at(column, position)
            found[name] = Expression(text, is_local=self.is_earlier)
        return self.context.with_variables(found)


def mask(loop: Loop, node: Node, *, is_guarded: bool = False) -> str:
    """1 for each row where the condition holds, else 0. A guarded part may fail where another has ruled it out."""

    def once(text: str, otherwise: str) -> str:
        return f"IFERROR({text},{otherwise})" if is_guarded else text

    if loop.is_outer(node):
        return once(f"IF({loop.context.test(node)},1,0)", "0")
    if loop.is_own(node):
        return f"({loop.range(loop.block.helper(f'IF({loop.in_row.test(node)},1,{BLANK})'))}=1)"
    if found := sides(loop, node):
        column, value = keys(loop, found[0], found[2], is_equality=found[1] == "==")
        return f"({column}{found[1].replace('==', '=')}{once(value, '-2E+99')})"
    match node:
        case tree.Logic():
            parts = [mask(loop, operand, is_guarded=is_guarded or at > 0) for at, operand in enumerate(node.operands)]
            return f"({'*'.join(parts)})" if node.operator == "and" else f"({'+'.join(parts)}>0)"
        case tree.Choice():
            then, otherwise = (mask(loop, branch, is_guarded=True) for branch in (node.then, node.otherwise))
            return _either(mask(loop, node.test, is_guarded=is_guarded), then, otherwise)
        case tree.Apply(function=operations.NOT):
            return f"(1-{mask(loop, node.arguments[0], is_guarded=is_guarded)})"
        case tree.Apply(function=operations.UNEQUAL):
            return f"(1-{mask(loop, equality(*node.arguments), is_guarded=is_guarded)})"
        case tree.Apply(function=operations.IN_LIST) if items := items_of(node.arguments[1]):
            tests = tuple(equality(node.arguments[0], item) for item in items)
            return mask(loop, tree.Logic(BOOLEAN, node.text, "or", tests), is_guarded=is_guarded)
        case tree.Apply() if node.function.name in _TOLERANT:
            if any(map(loop.context.may_be_blank, node.arguments)):
                raise NotAnArray
            left, right = (amounts(loop, side, is_guarded=is_guarded) for side in node.arguments)
            return f"({_TOLERANT[node.function.name].format(f'{left}-{right}')})"
    raise NotAnArray


def amounts(loop: Loop, node: Node, *, is_guarded: bool = False) -> str:
    """A number for every row, even those that do not count."""
    if node.type.kind not in (Kind.NUMBER, Kind.DATE, Kind.ROW):
        raise NotAnArray
    if loop.is_outer(node):
        return f"IFERROR(1*{loop.context.operand(node)},0)" if is_guarded else loop.context.operand(node)
    if loop.is_own(node):
        return loop.range(loop.block.helper(f"1*{loop.in_row.operand(node)}", otherwise="0"))
    if isinstance(node, tree.Choice):
        then, otherwise = (amounts(loop, branch, is_guarded=True) for branch in (node.then, node.otherwise))
        return _either(mask(loop, node.test, is_guarded=is_guarded), then, otherwise)
    if not isinstance(node, tree.Apply):
        raise NotAnArray
    name, parts = node.function.name, [amounts(loop, argument, is_guarded=is_guarded) for argument in node.arguments]
    if name in ("+", "-", "*") or (name == "/" and loop.is_outer(node.arguments[1]) and not is_guarded):
        return f"({name.join(parts)})"
    if name in ("min", "max") and len(parts) == 2:
        return _either(f"({parts[0]}{'>' if name == 'max' else '<'}{parts[1]})", *parts)
    if name in ("negate", "abs", "same"):
        return bracketed({"negate": "-{0}", "abs": "{0}*(1-2*({0}<0))", "same": "{0}"}[name].format(parts[0]))
    raise NotAnArray


def sides(loop: Loop, node: Node) -> tuple[Node, str, Node] | None:
    """A comparison of something of the row's own with something that is the same for every row."""
    if isinstance(node, tree.Apply) and (sign := node.function.name) in _FLIPPED:
        left, right = node.arguments
        if loop.is_own(left) and loop.is_outer(right):
            return left, sign, right
        if loop.is_own(right) and loop.is_outer(left):
            return right, _FLIPPED[sign], left
    return None


def keys(loop: Loop, own: Node, outer: Node, *, is_equality: bool = True) -> tuple[str, str]:
    """A column and a value that compare as the two sides do."""
    may_be_blank, kind = loop.context.may_be_blank, own.type.kind
    if kind in (Kind.LIST, Kind.ROLL) or (kind is Kind.TEXT and loop.block.size <= MAX_SPELT_OUT):
        raise NotAnArray  # row by row, text is compared to its last letter
    both_blank = is_equality and may_be_blank(own) and may_be_blank(outer)
    key = _key(loop.in_row, own, kind, both_blank)
    column = loop.block.column_of(key) or loop.block.helper(key)
    return loop.range(column), _key(loop.context, outer, kind, is_equality and may_be_blank(outer), strict=True)


def _key(context: Context, node: Node, kind: Kind, marks_blank: bool, *, strict: bool = False) -> str:
    if kind is Kind.TEXT:
        return _with_its_case(context, node)
    held = context.strict(node) if strict and kind is Kind.ROW else context.operand(node)
    key = {Kind.BOOLEAN: f"IF({held},1,0)", Kind.NUMBER: f"ROUND({held},9)"}.get(kind, held)
    return f"IF({held}={BLANK},-1E+99,{key})" if marks_blank else key


def _with_its_case(context: Context, node: Node) -> str:
    """A whole column compares text without regard to case, so a 0 or a 1 is added for each of its first letters."""
    text = context.repeated(node)
    letters = (f"MID({text},{at},1)" for at in range(1, _LETTERS_WITH_CASE + 1))
    return context.site.keep("&".join([text, *(f"(1*EXACT({it},UPPER({it})))" for it in letters)])).text


def _either(test: str, then: str, otherwise: str) -> str:
    return f"({test}*{then}+(1-{test})*{otherwise})"
