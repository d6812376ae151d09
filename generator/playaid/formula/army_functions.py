"""The functions that read counts and ratings, and print an army's limits."""

import ast
from dataclasses import replace

from playaid.base.diagnostics import AlreadyReported, Mistake
from playaid.base.spelling import did_you_mean, identifier
from playaid.formula import counts, tree
from playaid.formula.functions import Arguments, function, table_view
from playaid.formula.operators import rows_listed
from playaid.formula.scope import Scope
from playaid.formula.tree import Apply, Node
from playaid.formula.types import NUMBER, UNKNOWN, any_row, list_of, row_of


@function('times(arms, "pistol")', 'rating(traits, "pierce")')
def _of_item(scope: Scope, arguments: Arguments) -> Node:
    rows, row = map(scope.check, arguments.allow(2, 2))
    row = scope.convert(row, any_row(rows_listed(rows).item or UNKNOWN))
    return Apply(NUMBER, arguments.text, counts.TIMES if arguments.function == "times" else counts.RATING, (rows, row))


@function("limits(army)")
def _limits(scope: Scope, arguments: Arguments) -> Node:
    (named,), armies = arguments.allow(1, 1), scope.schema.limits
    if not isinstance(named, ast.Name):
        raise arguments.misused()
    if (name := identifier(named.id)) in scope.schema.unread:
        raise AlreadyReported
    if name not in armies:
        hint = did_you_mean(name, armies, "An army list is a file in the folder `armies`.")
        raise Mistake("unknown-name", f"No army list is called `{named.id}`.", hint)
    rows = tree.Rows(list_of(row_of(armies[name])), arguments.text, armies[name])
    return replace(table_view(scope, rows, ["rule"]), form="list")
