"""A generator over a block of rows, and which of its parts belong to the row and which to the cell that asks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from playaid.formula.tree import Node, free_variables
from playaid.workbook.compiler.context import Context, travels
from playaid.workbook.compiler.expressions import Expression
from playaid.workbook.compiler.sites import Block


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
        block = self.block
        found = {
            name: Expression(
                position if column == block.index_column else block.at(column, position), is_local=self.is_earlier
            )
            for name, column in self.columns.items()
        }
        return self.context.with_variables(found)
