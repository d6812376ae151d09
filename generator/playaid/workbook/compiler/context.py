"""What a formula is compiled against: its site, what its variables stand for, and the cells of the rule set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

from playaid.formula.tree import Node, free_variables
from playaid.formula.types import Symbol
from playaid.formula.values import Value
from playaid.rules.evaluation import Evaluation
from playaid.workbook.compiler.expressions import BLANK, Expression, bracketed, depth, is_reference
from playaid.workbook.compiler.sites import Block, Site
from playaid.workbook.sheets import ROW_ABOVE, THIS_ROW

# Well inside Excel's 8,192 characters and 64 levels, so that whatever is built of such parts still fits.
_MAX_LENGTH, _MAX_DEPTH = 1200, 30
_WORTH_KEEPING = 70


class TableCells(Protocol):
    block: Block

    def column(self, name: str) -> int:
        """The column that holds it in the form that formulas use."""

    def ends(self, name: str) -> tuple[int, int]:
        """Those of a column of rolls."""

    def labels(self) -> int: ...

    def keys(self) -> int: ...

    def source_names(self) -> int:
        """The names from before a translation, by which formulas still find rows."""

    def positions(self) -> int: ...


class Cells(Protocol):
    evaluation: Evaluation

    def table(self, name: str) -> TableCells: ...

    def value(self, name: str) -> Expression: ...

    def outcomes(self, draws: tuple[Value, ...]) -> tuple[Block, list[int], int]:
        """Every way that these dice or cards can fall: a column for each of them, and one for the chance."""

    def fix(self, name: str) -> None:
        """Lock a value's cell: the workbook is built around what it holds now."""

    def may_be_blank(self, node: Node) -> bool: ...

    def symbol_may_be_blank(self, symbol: Symbol) -> bool: ...


@dataclass(frozen=True)
class Lazy:
    """A formula, with the variables that it saw."""

    node: Node
    variables: "Variables"


@dataclass(eq=False)
class Called:
    """A calculator with its inputs. Its formulas are written out wherever it is called."""

    calculator: str
    inputs: Mapping[str, Lazy]
    known: dict[tuple[str, Site], Expression] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """A calculator on its own sheet, where each input and output has a cell."""

    calculator: str
    member: Callable[[str], Expression]


Binding = Expression | Lazy | Called | Form
Variables = Mapping[str, Binding]


def travels(binding: Binding) -> bool:
    """Whether it means the same in every cell of the workbook."""
    match binding:
        case Expression(text):
            return not binding.is_local and THIS_ROW not in text and ROW_ABOVE not in text
        case Lazy(node, variables):
            return all(travels(variables[name]) for name in free_variables(node) if name in variables)
        case Called():
            return all(map(travels, binding.inputs.values()))
    return True


@dataclass(frozen=True)
class Context:
    cells: Cells
    site: Site
    variables: Variables
    translate: "Callable[[Context, Node], Expression]"

    def with_variables(self, variables: Variables) -> "Context":
        return replace(self, variables={**self.variables, **variables})

    def within(self, lazy: Lazy) -> "Context":
        return replace(self, variables=lazy.variables)

    def compile(self, node: Node) -> Expression:
        return self.bounded(self.translate(self, node))

    def bounded(self, expression: Expression) -> Expression:
        is_large = len(expression.text) > _MAX_LENGTH or depth(expression.text) > _MAX_DEPTH
        return self.site.keep(expression.text) if is_large else expression

    def reusable(self, expression: Expression) -> Expression:
        """For what is about to be written more than once."""
        is_short = is_reference(expression.text) or len(expression.text) <= _WORTH_KEEPING
        return expression if is_short else self.site.keep(expression.text)

    def operand(self, node: Node) -> str:
        """For arithmetic, which fails on a blank and on FAILED by itself."""
        return bracketed(self.compile(node).text)

    def strict(self, node: Node) -> str:
        expression = self.compile(node)
        return bracketed((self.reusable(expression) if expression.may_be_failed else expression).checked)

    def test(self, node: Node) -> str:
        """For IF, which fails on FAILED by itself. A blank is no."""
        if not self.cells.may_be_blank(node):
            return self.compile(node).text
        text = bracketed(self.reusable(self.compile(node)).text)
        return f"IF({text}={BLANK},FALSE,{text})"
