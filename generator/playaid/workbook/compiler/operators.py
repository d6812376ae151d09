"""Operators and plain functions.

Excel counts in binary, so whatever is compared or rounded is first rounded to nine decimals: 0.1 * 3 is then 0.3.
"""

from collections.abc import Callable

from playaid.formula import operations, tree
from playaid.formula.tree import Node
from playaid.formula.types import Kind
from playaid.workbook.compiler import lists, rows, words
from playaid.workbook.compiler.constants import CARDS
from playaid.workbook.compiler.context import Context
from playaid.workbook.compiler.expressions import BLANK, Expression, bracketed, quoted, refusal, when

_OF_NUMBERS = {
    **{sign: f"{{}}{sign}{{}}" for sign in "+-*/"},
    **{sign: f"ROUND({{}}-{{}},9){sign}0" for sign in operations.ORDER},
    "//": "INT(ROUND({}/{},9))",
    "negate": "-{}",
}


def apply(context: Context, node: tree.Apply) -> Expression:
    if template := node.function.in_excel or _OF_NUMBERS.get(node.function.name):
        return Expression(template.format(*map(context.operand, node.arguments)))
    if node.function.name not in _OTHERS:
        raise refusal(node, f"it has no `{node.function.name}`", "Mark the column `hidden: yes`.")
    result = _OTHERS[node.function.name](context, node)
    return Expression(result) if isinstance(result, str) else result


def _twice(context: Context, node: Node) -> str:
    return bracketed(context.reusable(context.compile(node)).text)


def _remainder(context: Context, node: tree.Apply) -> str:
    whole, part = (_twice(context, argument) for argument in node.arguments)
    return f"{whole}-{part}*INT(ROUND({whole}/{part},9))"


def _power(context: Context, node: tree.Apply) -> str:
    base, exponent = context.operand(node.arguments[0]), _twice(context, node.arguments[1])
    return f"IF(ROUND({exponent},9)=0,1,{base}^ROUND({exponent},9))"  # Excel has no 0^0


def _round(context: Context, node: tree.Apply) -> str:
    amount, *digits = map(context.operand, node.arguments)
    return f"ROUND(ROUND({amount},9),{f'ROUND({digits[0]},0)' if digits else 0})"


def _extreme(context: Context, node: tree.Apply) -> str:
    """MIN and MAX would pass over a cell of text."""
    operands = map(context.operand, node.arguments)
    numbers = (text if text[0].isdigit() else f"1*{text}" for text in operands)
    return f"{node.function.name.upper()}({','.join(numbers)})"


def _equal(context: Context, node: tree.Apply) -> str:
    kinds = {argument.type.kind for argument in node.arguments}
    if Kind.BLANK in kinds or not kinds & {Kind.NUMBER, Kind.TEXT, Kind.LIST}:
        one, other = map(context.strict, node.arguments)
        return str(one == other).upper() if one.isdigit() and other.isdigit() else f"{one}={other}"
    if Kind.NUMBER not in kinds:
        return f"EXACT({','.join(map(context.strict, node.arguments))})"
    if not any(map(context.cells.may_be_blank, node.arguments)):
        return f"ROUND({'-'.join(map(context.operand, node.arguments))},9)=0"
    left, right = (context.reusable(context.compile(argument)) for argument in node.arguments)
    one, other = bracketed(left.text), bracketed(right.text)
    either = f"OR({one}={BLANK},{other}={BLANK})"
    return f"IF({either},{bracketed(left.checked)}={bracketed(right.checked)},ROUND({one}-{other},9)=0)"


def _in_roll(context: Context, node: tree.Apply) -> str:
    result, roll = node.arguments
    if roll.type.kind is Kind.CARDS:
        return f'MID({context.strict(roll)},{context.operand(result)},1)="1"'
    low, high = rows.ends_of_roll(context, roll)
    rounded = f"ROUND({_twice(context, result)},9)"
    return f"AND({low}<={rounded},{rounded}<={high})"


def _of_row(context: Context, node: tree.Apply) -> str:
    table = context.cells.table(node.arguments[0].type.of)
    column = table.labels() if node.function is operations.NAME else table.positions()
    return table.block.at(column, context.compile(node.arguments[0]).text)


def _of_card(context: Context, node: tree.Apply) -> str:
    """From a text that has each card's, at a fixed width: LibreOffice's CHOOSE stops at 30."""
    features = [getattr(card, node.function.name) for card in CARDS]
    spelt = [feature if isinstance(feature, str) else str(int(feature)) for feature in features]
    width = max(map(len, spelt))
    listed = quoted("".join(feature.ljust(width) for feature in spelt))
    found = f"TRIM(MID({listed},({context.operand(node.arguments[0])}-1)*{width}+1,{width}))"
    return {Kind.NUMBER: f"VALUE({found})", Kind.BOOLEAN: f'{found}="1"'}.get(node.type.kind, found)


_OTHERS: dict[str, Callable[[Context, tree.Apply], Expression | str]] = {
    "%": _remainder,
    "**": _power,
    "round": _round,
    "min": _extreme,
    "max": _extreme,
    "==": _equal,
    "!=": lambda context, node: f"NOT({_equal(context, node)})",
    "not": lambda context, node: when(context.test(node.arguments[0]), "FALSE", "TRUE"),
    "same": lambda context, node: context.compile(node.arguments[0]),
    "row": lambda context, node: context.compile(node.arguments[0]),  # a `from` table's rows line up with its source's
    "list": lists.flags,
    "in": lambda context, node: lists.contains(context, *node.arguments),
    "in roll": _in_roll,
    "len": lambda context, node: lists.length(context, node.arguments[0]),
    "position": _of_row,
    "name": _of_row,
    "concatenate": lambda context, node: words.joined(context, map(context.strict, node.arguments)),
    operations.WRITE: lambda context, node: words.written(context, node.arguments[0]),
    operations.FIND: rows.find,
    operations.MATCH: rows.find,
    operations.LOOKUP: rows.lookup,
    **dict.fromkeys(operations.CARD_FEATURES, _of_card),
}
