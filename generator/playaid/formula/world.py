"""What the evaluator needs of a rule set."""

from collections.abc import Sequence
from typing import Protocol

from playaid.formula.schema import Schema
from playaid.formula.types import Type
from playaid.formula.values import Call, RowRef, Value


class World(Protocol):
    schema: Schema

    def value(self, name: str) -> Value: ...

    def rows(self, table: str) -> Sequence[RowRef]: ...

    def member(self, target: RowRef | Call, name: str) -> Value: ...

    def call(self, calculator: str, inputs: dict[str, Value]) -> Call: ...

    def name_of(self, row: RowRef) -> str: ...

    def write(self, value: Value, type_: Type) -> str:
        """The value as the rule set's language prints it."""
