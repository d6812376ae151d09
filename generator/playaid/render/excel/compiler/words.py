"""Values as words: in a cell that people read, in a warning, or in an f-string."""

from collections.abc import Iterable

from playaid.base.diagnostics import located
from playaid.formula.tree import Node
from playaid.formula.types import Kind, Owner, Type
from playaid.render.excel.compiler import dates
from playaid.render.excel.compiler.context import Context
from playaid.render.excel.compiler.expressions import BLANK, Expression, bracketed, quoted, refusal
from playaid.render.excel.compiler.lists import MAX_SPELT_OUT
from playaid.render.excel.compiler.rows import ends_of_roll
from playaid.rules.prose import Element, Insert, Piece, Reference, Words

OPEN_END = 10**9


def shown(context: Context, held: str, type_: Type) -> str:
    """What people see in place of a position or of TRUE. `held` is not blank."""
    cells, writer = context.cells, context.evaluation.writer
    if type_.kind is Kind.BOOLEAN:
        return f"IF({held},{quoted(writer.boolean(True))},{quoted(writer.boolean(False))})"
    if type_.kind is Kind.DATE:
        return dates.shown(held)
    if type_.kind is Kind.ROW:
        return cells.table(type_.of).block.at(cells.table(type_.of).labels(), held)
    if type_.table:
        table, names = cells.table(type_.table), Expression(BLANK)
        for at in range(1, min(table.block.size, MAX_SPELT_OUT) + 1):
            name = f'IF(MID({held},{at},1)="1",", "&{table.block.cell(table.labels(), at)},"")'
            names = context.bounded(Expression(f"{names.text}&{name}"))
        return f"MID({names.text},3,30000)"
    return held


def written(context: Context, node: Node) -> Expression:
    kind = node.type.kind
    if kind is Kind.ROLL:
        low, high = ends_of_roll(context, node)
        closed = f'IF({low}={high},{low}&"",{low}&"–"&{high})'
        return Expression(f'IF({high}={OPEN_END},{low}&"+",IF({low}=-{OPEN_END},"≤ "&{high},{closed}))')
    if kind in (Kind.CARD, Kind.CARDS) or (kind is Kind.LIST and not node.type.table):
        raise refusal(node, f"{node.type} cannot be written as text", "Leave it out of the text.")
    held = bracketed(context.once(node).checked)
    if kind is Kind.NUMBER:
        text = _number(context, held, node.type)
    elif kind is Kind.DATE:
        text = dates.written(context.evaluation.writer, held)
    else:
        text = shown(context, held, node.type)
    return Expression(f"IF({held}={BLANK},{BLANK},{text})" if context.may_be_blank(node) and text != held else text)


def prose(context: Context, pieces: Iterable[Piece], owner: Owner) -> Expression:
    """Prose as plain text that follows the cells."""
    evaluation, parts = context.evaluation, []
    for piece in pieces:
        match piece:
            case Words(text):
                parts.append(quoted(text.replace("'", "’")))
            case Insert(formula):
                with located(formula.place):
                    parts.append(context.bounded(written(context, evaluation.program.compile(formula, owner))).checked)
            case Reference(id_):
                parts.append(quoted(evaluation.outline.label(id_)))
            case Element("footnote", children):
                parts += ['" ("', prose(context, children, owner).checked, '")"']
            case Element(tag, children):
                parts.append('" "' if tag == "br" else prose(context, children, owner).checked)
    return joined(context, parts)


def joined(context: Context, parts: Iterable[str]) -> Expression:
    result = Expression(BLANK)
    for part in parts:
        text = bracketed(part) if result.text == BLANK else f"{result.checked}&{bracketed(part)}"
        result = context.bounded(Expression(text))
    return result


def _number(context: Context, held: str, type_: Type) -> str:
    if type_.style == "percent":
        sign = context.evaluation.writer.number(0, "percent").removeprefix("0")
        return f'SUBSTITUTE(ROUND({held}*100,1)&"","-","−")&{quoted(sign)}'
    digits = f'SUBSTITUTE(ROUND({held},IF(ROUND({held},4)=ROUND({held},9),4,2))&"","-","−")'
    return f'IF({held}>0,"+","")&{digits}' if type_.style == "signed" else digits
