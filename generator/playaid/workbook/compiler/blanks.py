"""Which formulas can give a blank, so that the others are compiled without a test for it."""

from playaid.formula import operations, tree
from playaid.formula.tree import Node
from playaid.formula.types import Kind, Symbol
from playaid.rules.model import Field
from playaid.rules.program import Program


class Blanks:
    def __init__(self, program: Program) -> None:
        self.symbols = {symbol for symbol, field in program.fields.items() if _may_be_left_out(symbol, field)}
        pending = {symbol: node for symbol, node in program.nodes.items() if node and symbol not in self.symbols}
        while found := [symbol for symbol, node in pending.items() if self.in_result_of(node)]:
            self.symbols.update(found)
            pending = {symbol: node for symbol, node in pending.items() if symbol not in self.symbols}

    def in_result_of(self, node: Node) -> bool:
        match node:
            case tree.Constant():
                return operations.blank_if_empty(node.value) is None
            case tree.NamedValue() | tree.Member():
                return node.symbol in self.symbols
            case tree.Variable():
                return node.name != tree.CURRENT and node.type.kind is not Kind.ROW
            case tree.Choice():
                return self.in_result_of(node.then) or self.in_result_of(node.otherwise)
            case tree.Aggregate() if node.name in ("last", "min", "max"):
                return any(map(self.in_result_of, filter(None, [node.selection.item, node.extra])))
            case tree.Apply() if node.function.name in (operations.SAME.name, operations.FIND, operations.MATCH):
                return self.in_result_of(node.arguments[0])
            case tree.Apply() if node.function.name in (operations.CONCATENATE.name, operations.WRITE):
                return all(map(self.in_result_of, node.arguments))
        return False


def _may_be_left_out(symbol: Symbol, field: Field) -> bool:
    if not field.is_given or field.formula or field.default is not None or not field.type:
        return False
    if field.type.kind in (Kind.BOOLEAN, Kind.LIST):
        return False
    return field.optional or symbol.owner.kind == "calculator" or field.type.kind in (Kind.TEXT, Kind.PROSE)
