"""The arguments of a call, as typed."""

import ast
from collections.abc import Collection
from dataclasses import dataclass

from playaid.diagnostics import Mistake
from playaid.formula.scope import Scope
from playaid.formula.tree import Node
from playaid.formula.types import Owner, Symbol, any_row
from playaid.spelling import did_you_mean, identifier


@dataclass(frozen=True)
class Arguments:
    function: str
    text: str
    usage: str
    plain: list[ast.expr]
    named: dict[str, ast.expr]

    def misused(self) -> Mistake:
        return Mistake("bad-argument", f"`{self.text}` has the wrong arguments.", f"Write it as {self.usage}.")

    def allow(self, least: int, most: int, names: Collection[str] = ()) -> list[ast.expr]:
        if not least <= len(self.plain) <= most:
            raise self.misused()
        for name in self.named:
            if name not in names:
                hint = did_you_mean(name, names) if names else f"Write it as {self.usage}."
                raise Mistake("bad-argument", f"`{self.function}` takes nothing called `{name}`.", hint)
        return self.plain


def read_arguments(scope: Scope, syntax: ast.Call, function: str, usage: str) -> Arguments:
    named = {identifier(keyword.arg or ""): keyword.value for keyword in syntax.keywords}
    arguments = Arguments(function, scope.text(syntax), usage, syntax.args, named)
    if "" in named or len(named) < len(syntax.keywords):
        raise arguments.misused()
    return arguments


def require_inputs(scope: Scope, calculator: str, given: Collection[str]) -> None:
    if missing := [name for name in scope.schema.calculators[calculator].required if name not in given]:
        listed = ", ".join(f"`{name}`" for name in missing)
        hint = f"Add {missing[0]}=… to the call, or give that input a `default` or `optional: yes`."
        raise Mistake("missing-input", f"The calculator `{calculator}` needs {listed}.", hint)


def as_input(scope: Scope, calculator: str, name: str, node: Node) -> Node:
    return scope.convert(node, any_row(scope.schema.types[Symbol(Owner("calculator", calculator), name)]))
