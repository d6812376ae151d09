"""Type checking of `show` and `grid`, which choose what a printed table holds."""

import ast
from collections.abc import Collection
from dataclasses import replace

from playaid.diagnostics import AlreadyReported, Mistake
from playaid.formula import names, operations
from playaid.formula.arguments import Arguments, as_input, require_inputs
from playaid.formula.schema import Caption
from playaid.formula.scope import Scope, each, mismatch
from playaid.formula.tree import Apply, Constant, Invoke, Node, Selection, Tabulation, Variable
from playaid.formula.types import TEXT, VIEW, Kind, Owner, Symbol, result_of
from playaid.formula.values import ViewColumn
from playaid.spelling import did_you_mean, identifier

_ROW, _COLUMN = "@row", "@column"
_LAYOUT = ("title", "wide")


def show(scope: Scope, arguments: Arguments) -> Node:
    source, *chosen = arguments.allow(1, 100, ("where", "sort", "group", "lines", *_LAYOUT))
    rows = scope.check(source)
    if rows.type.kind is Kind.UNKNOWN:
        raise AlreadyReported
    if not rows.type.table:
        raise mismatch(rows, "a table", f"Write it as {arguments.usage}.")
    node = table_view(scope, rows, [_typed_name(scope, column, arguments) for column in chosen])
    in_row = replace(scope, current=Variable(node.rows.item.type, "", _ROW))
    named = arguments.named
    conditions = (in_row.expect(named["where"], Kind.BOOLEAN),) if "where" in named else ()
    order = in_row.expect(named["sort"], Kind.NUMBER, Kind.TEXT, Kind.DATE, Kind.ROW) if "sort" in named else None
    group = in_row.expect(named["group"], Kind.NUMBER, Kind.TEXT, Kind.ROW) if "group" in named else None
    node = replace(node, text=arguments.text, rows=replace(node.rows, conditions=conditions), order=order, group=group)
    return _laid_out(scope, node, arguments, ())


def table_view(scope: Scope, rows: Node, chosen: list[str]) -> Tabulation:
    """The chosen columns or, with none, all that are meant for readers."""
    selection = each(rows, _ROW)
    table = selection.item.type.of
    shape, members = scope.schema.tables[table], scope.schema.members[Owner("table", table)]
    if not chosen:
        chosen = [name for name, caption in members.items() if not caption.hidden and _prints(scope, table, name)]
        if shape.source and "name" not in members:
            chosen.insert(0, "name")
    cells = tuple(names.member(scope, selection.item, name, name) for name in chosen)
    columns = tuple(_column(scope, table, name, cell) for name, cell in zip(chosen, cells, strict=True))
    return Tabulation(VIEW, rows.text, selection, columns, cells, Constant(TEXT, "", shape.title), shown=tuple(chosen))


def _prints(scope: Scope, table: str, column: str) -> bool:
    return scope.schema.types[Symbol(Owner("table", table), column)].kind not in (Kind.RESULT, Kind.VIEW)


def _column(scope: Scope, table: str, name: str, cell: Node) -> ViewColumn:
    """A `from` table's rows are labelled as their source labels them."""
    if cell.type.kind in (Kind.RESULT, Kind.VIEW):
        raise mismatch(cell, "something that prints in a cell", "Leave that column out, or mark it `hidden: yes`.")
    members = scope.schema.members[Owner("table", table)]
    if name in members:
        return ViewColumn(members[name].label, cell.type, members[name].unit, under=members[name].under)
    if name == "position":
        return ViewColumn("#", cell.type)
    source = scope.schema.tables[table].source
    return _column(scope, source, "name", cell) if source else ViewColumn(next(iter(members.values())).label, cell.type)


def grid(scope: Scope, arguments: Arguments) -> Node:
    if not arguments.plain or not isinstance(arguments.plain[0], ast.Name):
        raise arguments.misused()
    name = identifier(arguments.plain[0].id)
    if name not in scope.schema.calculators:
        if name in scope.schema.unread:
            raise AlreadyReported
        raise Mistake(
            "unknown-name", f"No calculator is called `{name}`.", did_you_mean(name, scope.schema.calculators)
        )
    signature, members = scope.schema.calculators[name], scope.schema.members[Owner("calculator", name)]
    _, *chosen = arguments.allow(1, 100, (*signature.inputs, *_LAYOUT))
    outputs = [_typed_name(scope, output, arguments) for output in chosen]
    outputs = outputs or [output for output in signature.outputs if not members[output].hidden]
    inputs, axes = _grid_inputs(scope, name, arguments)
    if len(axes) not in (1, 2) or (len(axes) == 2 and len(outputs) != 1):
        hint = f"Give a list for one input, or for two inputs and name one output: {arguments.usage}."
        raise Mistake("bad-argument", f"`{arguments.text}` does not make rows and columns.", hint)
    result = Invoke(result_of(name), arguments.text, tuple(inputs), tuple(inputs.values()))
    (down, rows), *across = axes.items()
    cells = (inputs[down], *(names.member(scope, result, output, output) for output in outputs))
    labelled = (down, across[0][0]) if across else (down, *outputs)
    columns = tuple(
        ViewColumn(members[member].label, cell.type, members[member].unit)
        for member, cell in zip(labelled, cells, strict=True)
    )
    if across:  # the heading along the top is the input's, so the output is named in the title
        columns = (columns[0], replace(columns[1], label=_with_unit(members[labelled[1]])))
    title = Constant(
        TEXT, "", _with_unit(replace(members[outputs[0]], label=signature.title)) if across else signature.title
    )
    node = Tabulation(VIEW, arguments.text, rows, columns, cells, title, across=across[0][1] if across else None)
    return _laid_out(scope, node, arguments, signature.inputs)


def _with_unit(caption: Caption) -> str:
    return f"{caption.label} ({caption.unit})" if caption.unit else caption.label


def _grid_inputs(scope: Scope, calculator: str, arguments: Arguments) -> tuple[dict[str, Node], dict[str, Selection]]:
    """An input that is given a list of what it takes becomes an axis; any other stays fixed."""
    inputs: dict[str, Node] = {}
    axes: dict[str, Selection] = {}
    for name, syntax in arguments.named.items():
        if name not in scope.schema.calculators[calculator].inputs:
            continue
        node, wanted = scope.check(syntax), scope.schema.types[Symbol(Owner("calculator", calculator), name)]
        if node.type.kind is Kind.UNKNOWN:
            raise AlreadyReported
        if node.type.item and (not wanted.item or node.type.item.item):
            if isinstance(node, Apply) and node.function is operations.LIST:
                node = scope.convert(node, replace(node.type, item=wanted))
            axes[name] = each(node, _COLUMN if axes else _ROW)
            node = axes[name].item
        inputs[name] = as_input(scope, calculator, name, node)
    require_inputs(scope, calculator, inputs)
    return inputs, axes


def _typed_name(scope: Scope, syntax: ast.expr, arguments: Arguments) -> str:
    if not (isinstance(syntax, ast.Constant) and isinstance(syntax.value, str)):
        message = f"`{scope.text(syntax)}` is not the name of a column in quotes."
        raise Mistake("bad-argument", message, f"Write it as {arguments.usage}.")
    return identifier(syntax.value)


def _laid_out(scope: Scope, node: Tabulation, arguments: Arguments, taken: Collection[str]) -> Tabulation:
    options = {name: syntax for name, syntax in arguments.named.items() if name not in taken}
    if "title" in options:
        node = replace(node, title=scope.expect(options["title"], Kind.TEXT))
    if "wide" in options:
        wide = scope.expect(options["wide"], Kind.BOOLEAN)
        if not isinstance(wide, Constant):
            raise arguments.misused()
        node = replace(node, wide=wide.value)
    if "lines" in options:
        node = replace(node, lines=scope.expect(options["lines"], Kind.NUMBER))
    return node
